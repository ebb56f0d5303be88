//! Diagnoses tokenizer errors, and parses the remainder of a malformed construct leniently.

use xmlparser::XmlCharExt;

use super::parser::Parser;
use crate::Span;
use crate::xp2::tree::{Attribute, NodeId, SyntaxError, SyntaxErrorKind};

/// The error to report for a malformed start tag: the first structural one, or else the first.
#[derive(Default)]
struct TagDiagnosis {
    error: Option<SyntaxError>,
}

impl TagDiagnosis {
    fn add_error(&mut self, span: Span, kind: SyntaxErrorKind) {
        if self.error.is_none_or(|error| !error.kind.is_structural() && kind.is_structural()) {
            self.error = Some(SyntaxError { span, kind });
        }
    }
}

struct TagEnd {
    offset: usize,
    /// False for an empty-element tag.
    stays_open: bool,
}

struct RecoveredValue {
    /// The value without its quotes.
    span: Span,
    attribute_end: usize,
}

impl Parser<'_> {
    /// Recovers from an error after the token that ends at `offset`. Returns the offset at which to resume.
    pub(super) fn recover_from_error(&mut self, offset: usize) -> usize {
        let rest = &self.text[offset..];
        self.extend_recovery_span(Span::empty(offset));
        if let Some(id) = self.current_tag {
            self.recover_start_tag(id, offset)
        } else if rest.starts_with("<!--") {
            self.recover_comment(offset)
        } else if rest.starts_with("</") {
            self.recover_end_tag(offset)
        } else if rest.starts_with("<![CDATA[") || (rest.starts_with("<?") && !rest.starts_with("<?xml ")) {
            // The tokenizer may have scanned to the end of the file for a terminator. Resuming would be quadratic.
            self.add_error(Span::with_length(offset, 2), SyntaxErrorKind::Unexpected);
            self.text.len()
        } else {
            self.recover_text(offset)
        }
    }

    fn recover_comment(&mut self, start: usize) -> usize {
        let body_start = start + "<!--".len();
        let body = &self.text[body_start..];
        let terminated_end = body.find("-->").map(|length| body_start + length + "-->".len());
        if terminated_end.is_some()
            && let Some(hyphen_offset) = body.find("--")
        {
            self.add_error(Span::with_length(body_start + hyphen_offset, 2), SyntaxErrorKind::BadComment);
        } else {
            self.add_error(Span::new(start, body_start), SyntaxErrorKind::UnclosedComment);
        }
        let end = terminated_end.unwrap_or(self.text.len());
        self.tree.comments.push(Span::new(start, end));
        end
    }

    fn recover_end_tag(&mut self, start: usize) -> usize {
        let name = self.scan_name(start + "</".len());
        let tag = Span::new(start, name.end);
        if name.is_empty() || self.text[self.skip_spaces(name.end)..].starts_with('>') {
            self.add_error(tag, SyntaxErrorKind::Unexpected);
        } else {
            self.add_error(tag, SyntaxErrorKind::UnfinishedTag { offset: name.end, is_empty: false });
        }
        if !name.is_empty() {
            self.close_element(name, name.end);
        }
        self.skip_while(name.end, |character| character != '<')
    }

    fn recover_text(&mut self, start: usize) -> usize {
        let text = &self.text[start..self.skip_while(start, |character| character != '<')];
        let invalid_offset =
            text.find(|character: char| !character.is_xml_char()).or_else(|| text.find("]]>")).unwrap_or(0);
        let invalid_character = self.get_character_span(start + invalid_offset);
        self.add_error(invalid_character, SyntaxErrorKind::Unexpected);
        self.skip_while(invalid_character.end, |character| character != '<')
    }

    fn skip_while(&self, start: usize, predicate: impl Fn(char) -> bool) -> usize {
        self.text[start..].find(|character| !predicate(character)).map_or(self.text.len(), |len| start + len)
    }

    fn skip_spaces(&self, start: usize) -> usize {
        self.skip_while(start, |character| matches!(character, ' ' | '\t' | '\r' | '\n'))
    }

    fn scan_name(&self, offset: usize) -> Span {
        let is_name_start = self.text[offset..].starts_with(|character: char| character.is_xml_name_start());
        Span::new(
            offset,
            if is_name_start { self.skip_while(offset, |character| character.is_xml_name()) } else { offset },
        )
    }

    fn get_character_span(&self, offset: usize) -> Span {
        Span::with_length(offset, self.text[offset..].chars().next().map_or(0, char::len_utf8))
    }

    /// Parses the start tag of `id` from `offset` on, records one error for it, and returns the offset after it.
    fn recover_start_tag(&mut self, id: NodeId, offset: usize) -> usize {
        let offset = self.discard_overrun_attribute(id, offset);
        let mut diagnosis = TagDiagnosis::default();
        let end = self.recover_attributes(id, offset, &mut diagnosis);
        let node = self.tree.full_node_mut(id);
        let error = diagnosis.error.unwrap_or(SyntaxError { span: node.name, kind: SyntaxErrorKind::Unexpected });
        node.is_malformed = error.kind.is_structural();
        self.add_error(error.span, error.kind);
        self.finish_tag(end.offset, end.stays_open);
        end.offset
    }

    /// In `x="1 y="2"` the tokenizer accepts `1 y=` as a value. Removes such an attribute if it ends at `offset`,
    /// and returns the offset from which to parse again.
    fn discard_overrun_attribute(&mut self, id: NodeId, offset: usize) -> usize {
        let Self { tree, text, .. } = self;
        let has_overrun = |last: &mut Attribute| text[last.value.range()].ends_with('=') && last.end == offset;
        if tree.attributes(tree.node(id)).next().is_some()
            && let Some(last) = tree.attributes.pop_if(has_overrun)
        {
            tree.full_node_mut(id).attributes_end -= 1;
            return text[..last.name.start].trim_ascii_end().len();
        }
        offset
    }

    /// Adds the attributes from `offset` to the end of the start tag of `id`.
    fn recover_attributes(&mut self, id: NodeId, mut offset: usize, diagnosis: &mut TagDiagnosis) -> TagEnd {
        let node = self.tree.node(id);
        let is_container = node.element.is_some_and(|element| element.is_container());
        loop {
            let next = self.skip_spaces(offset);
            match self.text.as_bytes()[next..] {
                [b'>', ..] => return TagEnd { offset: next + 1, stays_open: true },
                [b'/', b'>', ..] => return TagEnd { offset: next + 2, stays_open: false },
                [b'/', ..] if matches!(self.text.as_bytes().get(self.skip_spaces(next + 1)), None | Some(b'<')) => {
                    diagnosis
                        .add_error(node.name, SyntaxErrorKind::UnfinishedTag { offset: next + 1, is_empty: false });
                    return TagEnd { offset: next + 1, stays_open: false };
                }
                [] | [b'<', ..] => {
                    diagnosis.add_error(node.name, SyntaxErrorKind::UnfinishedTag { offset, is_empty: !is_container });
                    // Include the trailing whitespace, so that completion treats a cursor there as inside the tag.
                    return TagEnd { offset: next, stays_open: is_container };
                }
                _ => {}
            }
            let name = self.scan_name(next);
            if name.is_empty() {
                diagnosis.add_error(self.get_character_span(next), SyntaxErrorKind::Unexpected);
                offset = self.get_character_span(next).end;
                continue;
            }
            if next == offset {
                diagnosis.add_error(name, SyntaxErrorKind::MissingSpace);
            }
            let value = self.recover_value(name, diagnosis);
            self.add_attribute(name, value.span, value.attribute_end);
            offset = value.attribute_end;
        }
    }

    /// Parses the value that follows the attribute `name`.
    fn recover_value(&self, name: Span, diagnosis: &mut TagDiagnosis) -> RecoveredValue {
        let equals_offset = self.skip_spaces(name.end);
        let has_equals = self.text[equals_offset..].starts_with('=');
        let start = if has_equals { self.skip_spaces(equals_offset + 1) } else { equals_offset };
        if !has_equals {
            diagnosis.add_error(name, SyntaxErrorKind::MissingValue);
        }
        if let Some(quote @ ('"' | '\'')) = self.text[start..].chars().next() {
            return self.recover_quoted_value(start, quote, diagnosis);
        }
        if !has_equals {
            return RecoveredValue { span: Span::empty(name.end), attribute_end: name.end };
        }
        let word_start = equals_offset + 1;
        let word = Span::new(
            word_start,
            self.skip_while(word_start, |character| !character.is_whitespace() && !"<>/\"'=".contains(character)),
        );
        if word.is_empty() {
            diagnosis.add_error(name, SyntaxErrorKind::MissingValue);
            return RecoveredValue { span: Span::empty(name.end), attribute_end: word_start };
        }
        let has_closing_quote = self.text[word.end..].starts_with(['"', '\'']);
        diagnosis.add_error(word, SyntaxErrorKind::UnquotedValue);
        RecoveredValue { span: word, attribute_end: word.end + usize::from(has_closing_quote) }
    }

    /// Parses a value whose opening `quote` is at offset `start`. The value ends on the same line.
    fn recover_quoted_value(&self, start: usize, quote: char, diagnosis: &mut TagDiagnosis) -> RecoveredValue {
        let span =
            Span::new(start + 1, self.skip_while(start + 1, |character| character != quote && character != '\n'));
        let value = &self.text[span.range()];
        let rest = &self.text[span.end..];
        // A quote after `=` opens the next value, which means that this value is unterminated.
        let opens_next_value = value.ends_with('=') && !rest[rest.len().min(1)..].starts_with([' ', '/', '>']);
        if rest.starts_with(quote) && !opens_next_value {
            if let Some(offset) = value.find(|character: char| character == '<' || !character.is_xml_char()) {
                let kind = if value[offset..].starts_with('<') {
                    SyntaxErrorKind::LessThanInValue
                } else {
                    SyntaxErrorKind::Unexpected
                };
                diagnosis.add_error(self.get_character_span(span.start + offset), kind);
            }
            return RecoveredValue { span, attribute_end: span.end + 1 };
        }
        let length = match value.find(['>', '<']) {
            Some(end) => value[..end].trim_end_matches('/').len(),
            None if opens_next_value => value.rfind(' ').unwrap_or(0),
            None => value.trim_end().len(),
        };
        diagnosis.add_error(Span::with_length(start, length + 1), SyntaxErrorKind::UnclosedQuote);
        RecoveredValue { span: Span::with_length(span.start, length), attribute_end: span.start + length }
    }
}
