//! Distinguishes a Bitfighter level from another game's `.level` file.

use super::directives;
use super::statement_error::is_comment_start;
use crate::text::decode_lossy;

/// A file with fewer statements may be a level that is just being started.
const MIN_STATEMENT_COUNT: usize = 3;
/// How many statements are searched for typos, which is far slower than an exact lookup.
const SAMPLE_SIZE: usize = 50;
const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

/// Whether `content` may be a level. It is not if no keyword is exact and most resemble none.
///
/// A level in the wrong encoding or with bare CRs counts, so that a rule can report that.
pub(crate) fn is_probably_level(content: &[u8]) -> bool {
    if content.starts_with(GZIP_MAGIC) || find_keywords(content).any(is_exact_keyword) {
        return true;
    }
    let sample: Vec<&[u8]> = find_keywords(content).take(SAMPLE_SIZE).collect();
    let similar_count = sample.iter().filter(|keyword| is_similar_to_keyword(keyword)).count();
    sample.len() < MIN_STATEMENT_COUNT || 2 * similar_count >= sample.len()
}

/// The first word of each line that is neither blank nor a comment, without its `!id`.
fn find_keywords(content: &[u8]) -> impl Iterator<Item = &[u8]> {
    content.split(|byte| b"\n\r".contains(byte)).filter_map(|line| {
        // This skips a byte-order mark too, and the NUL of a UTF-16 line end.
        let start = line.iter().position(u8::is_ascii_graphic)?;
        let keyword = line[start..].split(|&byte| byte.is_ascii_whitespace() || byte == b'!').next()?;
        (!is_comment_start(keyword)).then_some(keyword)
    })
}

fn is_exact_keyword(keyword: &[u8]) -> bool {
    directives::match_keyword(keyword).is_some_and(|directives::KeywordMatch { directive, .. }| {
        directive.name.as_bytes() == keyword || directive.section == directives::Section::GameType
    })
}

/// Whether `keyword` is a typo of a directive, the start of one, or a name that no longer loads.
fn is_similar_to_keyword(keyword: &[u8]) -> bool {
    let starts_name =
        |name: &str| name.as_bytes().get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword));
    directives::is_unsupported(keyword)
        || directives::list_spellings().any(|(name, _)| starts_name(name) || keyword.starts_with(name.as_bytes()))
        || directives::suggest_directive(&decode_lossy(keyword)).is_some()
}

#[cfg(test)]
mod tests {
    use super::is_probably_level;

    #[test]
    fn files_of_other_games_are_not_levels() {
        for content in [
            "####\n# A cave\ncolumns 40\nrows 30\nplayer 3 4\n",
            "size 40 30\nspawn 1 2\ncoin 3 4\ndoor 5 6\nteam 1\n",
            "{\n  \"name\": \"cave\",\n  \"tiles\": [1, 2]\n}\n",
            "1 1 1\r\n1 0 1\r\n1 1 1\r\n",
        ] {
            assert!(!is_probably_level(content.as_bytes()), "{content:?}");
        }
    }

    #[test]
    fn new_incomplete_and_misspelled_levels_are_levels() {
        for content in [
            "",
            "\u{FEFF}",
            "# one\n// two\n####\n\n",
            "xyz",
            "Lev\nGame\nBarr\n",
            "LevelFromat 2\nGamType 10 8\nTaem Blue 0 0 1\nspwan 0 0 0\nWal 0 0 9 9\n",
            "my notes\nmore notes\nstill more\nand more\nSpawn!3 0 0 0\n",
            "LevelFormat 2\rGameType 10 8\rSpawn 0 0 0\r",
        ] {
            assert!(is_probably_level(content.as_bytes()), "{content:?}");
        }
    }

    #[test]
    fn a_utf_16_level_is_a_level() {
        let text = "\u{FEFF}LevelFormat 2\r\nGameType 10 8\r\nTeam Blue 0 0 1\r\nSpawn 0 0 0\r\n";
        assert!(is_probably_level(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()));
        assert!(is_probably_level(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()));
    }
}
