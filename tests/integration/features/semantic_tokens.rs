//! Semantic tokens.

use maplint_ide::features::SemanticTokens;

use super::fixture::Input;

/// Returns each token of the selection as `Kind:text`.
fn list_tokens(input: Input) -> Vec<String> {
    let mut tokens = SemanticTokens::default();
    input.get_features().collect_semantic_tokens(input.selection, &mut tokens);
    tokens.0.iter().map(|(span, kind)| format!("{kind:?}:{}", &input.text[span.range()])).collect()
}

#[test]
fn level_text_that_the_game_ignores_has_no_token() {
    let actual = list_tokens(Input::from_level_lines("‸# note\nSpawn!7 1 5 6 extra\nSpwan 1\nLevelName \"é 😀\"‸"));
    assert_eq!(actual[..5], ["Comment:# note", "Function:Spawn", "Macro:!7", "Constant:1", "Number:5 6"]);
    assert_eq!(actual[5..], ["Property:LevelName", "String:\"é 😀\""]);
}

#[test]
fn adjacent_blocks_of_one_kind_share_a_token() {
    let actual = list_tokens(Input::from_grid("edgeWrap: on # why\n", &["xs  xb", "1 r*+#"]));
    assert_eq!(actual[..3], ["Property:edgeWrap", "Constant:on", "Comment:# why"]);
    assert_eq!(
        actual[9..],
        ["Keyword:xs  x", "Comment:b", "Property:1", "String:r", "Function:*", "Type:+", "Number:#", "Macro:END"]
    );
}
