//! Parses the prolog and element content, and adds the well-formedness checks that the tokenizer omits.

use xmlparser::{ElementEnd, StrSpan, Token, Tokenizer, XmlCharExt};

use super::parser::Parser;
use crate::Span;
use crate::limits::MAX_DEPTH;
use crate::xp2::compact_offset::CompactOffset;
use crate::xp2::elements::Element;
use crate::xp2::tree::{Slot, SyntaxErrorKind};

impl Parser<'_> {
    /// Parses from `offset` on. Returns whether parsing stopped at `sync_point`.
    pub(super) fn parse_from(&mut self, mut offset: usize) -> bool {
        while offset < self.text.len() && self.tree.limit.is_none() {
            offset = self.parse_content(offset);
        }
        if self.current_tag.is_some() {
            self.recover_from_error(self.text.len());
        }
        if !self.is_synchronized {
            self.close_unterminated(0, self.text.len());
        }
        self.is_synchronized
    }

    /// Parses the text before the root element, and returns the offset of the root.
    pub(super) fn parse_prolog(&mut self) -> usize {
        let mut end = 0;
        for token in Tokenizer::from(self.text) {
            match token {
                Ok(Token::ElementStart { span, .. }) => return span.start(),
                Ok(Token::Declaration { encoding: Some(name), .. }) => {
                    self.tree.declares_latin1 = name.eq_ignore_ascii_case("ISO-8859-1");
                }
                Ok(Token::EntityDeclaration { .. }) => self.tree.has_entities = true,
                Ok(Token::Comment { span, .. }) => self.tree.comments.push(Span::new(span.start(), span.end())),
                Ok(_) => {}
                Err(_) => break,
            }
            end = token.map_or(end, |token| token.span().end());
        }
        let starts_element =
            |&offset: &usize| self.text[offset + 1..].starts_with(|character: char| character.is_xml_name_start());
        let root = self.text[end..].match_indices('<').map(|(offset, _)| end + offset).find(starts_element);
        let root = root.unwrap_or(self.text.len());
        self.check_outside_root(Span::new(end, root));
        root
    }

    /// Parses consecutive compact offsets from offset `end`, and returns the offset after the last one.
    fn parse_compact_offsets(&mut self, mut end: usize) -> usize {
        let bytes = self.text.as_bytes();
        let Some(&parent) = self.open_elements.last() else { return end };
        if self.open_elements.len() >= MAX_DEPTH {
            return end;
        }
        loop {
            let blank_count =
                bytes[end..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).count();
            let Some(compact) = CompactOffset::parse(bytes, end + blank_count, parent) else { return end };
            self.tree.slots.push(Slot::Compact(compact));
            end = compact.span().end;
        }
    }

    /// Parses from `base` to the next error or the end of a start tag, and returns the offset at which to resume.
    fn parse_content(&mut self, base: usize) -> usize {
        let base = self.parse_compact_offsets(base);
        // On an error the tokenizer rescans its input from the start, so each run gets a separate slice.
        let rest = &self.text[base..];
        let to_span = |part: StrSpan| Span::new(base + part.start(), base + part.end());
        let to_name_span = |start: usize, local: StrSpan| Span::new(start, base + local.end());
        let mut end = base;
        for token in Tokenizer::from_fragment(rest, 0..rest.len()) {
            let Ok(token) = token else { return self.recover_from_error(end) };
            let span = to_span(token.span());
            match token {
                Token::ElementStart { .. } if self.is_sync_point(span.start) => {
                    self.is_synchronized = true;
                    break;
                }
                Token::ElementStart { local, .. } => {
                    let offsets_end = self.parse_compact_offsets(span.start);
                    if offsets_end > span.start {
                        return offsets_end;
                    }
                    self.start_element(to_name_span(span.start + 1, local));
                }
                Token::Attribute { local, value, .. } => {
                    self.add_attribute(to_name_span(span.start, local), to_span(value), span.end);
                }
                Token::ElementEnd { end: ElementEnd::Close(_, local), .. } => {
                    self.close_element(to_name_span(span.start + 2, local), span.end);
                }
                Token::ElementEnd { end, .. } => {
                    self.finish_tag(span.end, end == ElementEnd::Open);
                    return span.end;
                }
                Token::Text { .. } | Token::Cdata { .. } if self.open_elements.is_empty() => {
                    self.check_outside_root(span)
                }
                Token::Text { .. } => self.check_text(span),
                Token::ProcessingInstruction { target, content, .. }
                    if target.eq_ignore_ascii_case("xml")
                        || content.is_some_and(|content| content.start() == target.end()) =>
                {
                    self.add_error(Span::new(span.start, to_span(target).end), SyntaxErrorKind::Unexpected);
                }
                Token::Comment { .. } => self.tree.comments.push(span),
                _ => {}
            }
            if self.tree.limit.is_some() {
                break;
            }
            end = span.end;
        }
        self.text.len()
    }

    fn check_outside_root(&mut self, span: Span) {
        let span = crate::text::trim(self.text.as_bytes(), span);
        if !span.is_empty() {
            self.add_structure_error(span, SyntaxErrorKind::OutsideRoot);
        }
    }

    /// Checks character data for invalid references, and for a tag whose `<` is missing.
    fn check_text(&mut self, span: Span) {
        let span = crate::text::trim(self.text.as_bytes(), span);
        if span.is_empty() {
            return;
        }
        let part = &self.text[span.range()];
        let name = if part.ends_with("/>") { part.split(' ').next().unwrap_or_default() } else { "" };
        if !name.is_empty() && Element::from_name(name.as_bytes()).is_some() {
            self.extend_recovery_span(span);
            self.tree.unopened_tags.push(Span::with_length(span.start, name.len()));
        }
        self.check_references(span);
    }
}
