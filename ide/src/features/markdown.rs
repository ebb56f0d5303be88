//! Builds Markdown, and escapes a map's text so that it is not interpreted as markup.

use maplint_formats::text::escape_control_chars;

/// A sequence of Markdown paragraphs.
#[derive(Clone, Debug, Default)]
pub struct Markdown(String);

impl Markdown {
    /// Creates a text of one paragraph. See [`Markdown::add_paragraph`].
    pub fn new(paragraph: impl AsRef<str>) -> Self {
        Self(paragraph.as_ref().into())
    }

    /// Appends `paragraph`. Text from a map must be escaped with [`escape_markdown`] or [`format_code_span`].
    pub fn add_paragraph(&mut self, paragraph: impl AsRef<str>) {
        self.0.extend(["\n\n", paragraph.as_ref()]);
    }

    /// Removes the markup that the features write: escapes, strong emphasis, code spans and fenced blocks.
    pub fn to_plain_text(&self) -> String {
        let mut plain_text = String::with_capacity(self.0.len());
        let mut rest = self.0.as_str();
        while let Some(character) = rest.chars().next() {
            let (content, remainder) = match rest.as_bytes() {
                [b'\\', next, ..] if next.is_ascii_punctuation() => rest[1..].split_at(1),
                [b'*', b'*', ..] => ("", &rest[2..]),
                [b'`', ..] => split_code(rest),
                _ => rest.split_at(character.len_utf8()),
            };
            plain_text.push_str(content);
            rest = remainder;
        }
        plain_text
    }
}

impl Extend<String> for Markdown {
    fn extend<I: IntoIterator<Item = String>>(&mut self, paragraphs: I) {
        paragraphs.into_iter().for_each(|paragraph| self.add_paragraph(paragraph));
    }
}

impl From<Markdown> for String {
    fn from(markdown: Markdown) -> Self {
        markdown.0
    }
}

/// Escapes `text` for use in a paragraph.
pub fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in escape_control_chars(text).chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Formats `text` as a code span, with a fence that is longer than any run of backticks in it.
pub fn format_code_span(text: &str) -> String {
    let max_backtick_count = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(max_backtick_count + 1);
    let padding = if max_backtick_count > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", escape_control_chars(text))
}

/// Returns the content of the code span or fenced block that `markdown` starts with, and the text after it.
fn split_code(markdown: &str) -> (&str, &str) {
    let (fence, rest) = markdown.split_at(markdown.bytes().take_while(|&byte| byte == b'`').count());
    let Some((content, remainder)) = rest.split_once(fence) else { return (fence, rest) };
    match content.split_once('\n') {
        Some((_language, block)) if fence.len() >= 3 => (block.trim_end_matches('\n'), remainder),
        _ => (content.strip_prefix(' ').and_then(|content| content.strip_suffix(' ')).unwrap_or(content), remainder),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_keeps_escaped_text_and_removes_markup() {
        let text = r"**é** `a` \* ``";
        let mut markdown = Markdown::new(format!("**name**: {} {}", escape_markdown(text), format_code_span(text)));
        markdown.add_paragraph("```text\n**\nxx\n```");
        assert_eq!(markdown.to_plain_text(), format!("name: {text} {text}\n\n**\nxx"));
    }

    #[test]
    fn escaped_text_contains_no_markup() {
        assert_eq!(escape_markdown("![a](b)\n<i>"), r"\!\[a\]\(b\)␊\<i\>");
        assert_eq!(format_code_span("`` [a](b)"), "``` `` [a](b) ```");
    }
}
