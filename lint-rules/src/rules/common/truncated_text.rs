//! Reports names and texts that the game truncates.

use foldhash::HashSet;
use maplint_formats::bitfighter::{Class, Level, ParameterId};
use maplint_formats::options::{MAX_NAME_LENGTH, OptionId, Options};
use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::ValueKind;
use maplint_formats::xp2::styles::{MAX_FILENAME_LENGTH, MAX_ID_LENGTH};

use crate::rules::prelude::*;
use crate::rules::xp2::iter_attributes;

pub(crate) static RULE: Rule = Rule {
    name: "truncated-text",
    summary: "A name or text that the game cuts short",
    explanation: "XPilot keeps 79 bytes of a map's name and author, and nothing from a `#` on. Bitfighter keeps 32 \
        bytes of a name and 60 of a description or credits, and sends players a `TextItem`'s length modulo 256.\n\n\
        A polygon map keeps 29 bytes of a texture's file name, and 99 of a style's id, which a longer reference then \
        never matches.",
    examples: &[
        Example::xpilot("mapName: Arena #2\n", "mapName: Arena 2\n"),
        Example::bitfighter("LevelName \"The Long and Winding Road to Nowhere\"\n", "LevelName \"The Winding Road\"\n"),
        Example::xp2(
            "<Bmpstyle id=\"moss\" filename=\"textures/overgrown-cave-wall.ppm\"/>\n",
            "<Bmpstyle id=\"moss\" filename=\"moss.ppm\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check_options), Check::Bitfighter(check_level), Check::Xp2(check_polygon_map)],
};

/// Reports `value` if it has more than `max_length` bytes. `subject` is its name in the message.
fn check_length(subject: &str, value: &[u8], max_length: usize, span: Span, sink: &mut FindingSink) {
    if value.len() > max_length {
        let message = format_args!(
            "{subject} is {} bytes long but the game keeps {max_length}, so `{}` is cut off",
            value.len(),
            format_excerpt(&value[max_length..])
        );
        sink.add_warning(span, message);
    }
}

fn check_options(context: &Context, options: &Options, sink: &mut FindingSink) {
    let text = context.text;
    for id in [OptionId::MapName, OptionId::MapAuthor, OptionId::DataURL] {
        let Some(setting) = options.find_setting(id) else { continue };
        check_length(id.name(), &setting.text, MAX_NAME_LENGTH, setting.value_span, sink);

        let line = text.line_content_span(text.find_line_index(setting.span.end));
        let remainder = text.trim(Span::new(setting.span.end.min(line.end), line.end));
        // Unlike an intended comment, `#2` has a digit after the `#`, and `C#` has no space before it.
        if let [b'#', comment @ ..] = &text[remainder]
            && (comment.first().is_some_and(u8::is_ascii_digit) || remainder.start == setting.span.end)
        {
            let message = format_args!("`#` starts a comment, so {id} is only `{}`", format_excerpt(&setting.text));
            sink.add_warning(remainder, message);
        }
    }
}

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    /// The game sends the length of a `TextItem`'s text as one byte.
    const LENGTH_MODULUS: usize = 256;
    /// The index of the first token of a `TextItem`'s text.
    const TEXT_TOKEN_INDEX: usize = 7;

    for class in [Class::LevelName, Class::LevelDescription, Class::LevelCredits] {
        if let Some(header) = level.iter_statements_of(class).next_back()
            && !header.is_misparsed()
        {
            let value = header.join_tokens(ParameterId::Text);
            let max_length = Level::get_max_text_length(class);
            check_length(header.name(), value.trim_ascii_end(), max_length, header.get_span_from(1), sink);
        }
    }
    for item in level.iter_statements_of(Class::TextItem).filter(|item| item.span().len() >= LENGTH_MODULUS) {
        let value = item.join_tokens(ParameterId::Text);
        check_length("the text", &value, value.len() % LENGTH_MODULUS, item.get_span_from(TEXT_TOKEN_INDEX), sink);
    }
}

fn check_polygon_map(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    // The limit for file names is the lower of the two.
    let iter_long_attributes =
        || iter_attributes(map).filter(|(_, attribute, _)| attribute.value.len() > MAX_FILENAME_LENGTH);
    let mut referenced_ids = HashSet::default();
    for (_, attribute, info) in iter_long_attributes() {
        if matches!(info.kind, ValueKind::Refers(_)) {
            referenced_ids.insert(map.syntax.decode_value(attribute));
        }
    }
    for (_, attribute, info) in iter_long_attributes() {
        let value = map.syntax.decode_value(attribute);
        match info.kind {
            ValueKind::Declares(_) if value.len() > MAX_ID_LENGTH && referenced_ids.contains(&value) => {
                let message = format_args!(
                    "the id is {} bytes long but the server keeps {MAX_ID_LENGTH}, so it exits where the style is used",
                    value.len()
                );
                sink.add_error(attribute.value, message);
            }
            ValueKind::Declares(_) => check_length("the id", &value, MAX_ID_LENGTH, attribute.value, sink),
            _ if info.name == "filename" => {
                check_length("the file name", &value, MAX_FILENAME_LENGTH, attribute.value, sink);
            }
            _ => {}
        }
    }
}
