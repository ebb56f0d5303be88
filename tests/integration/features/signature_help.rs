//! Signature help for level directives.

use super::fixture::Input;

#[track_caller]
fn check_active_parameter(line: &str, expected: &str) {
    let input = Input::from_level_lines(line);
    let signature = input.get_features().get_signature(input.selection.start).unwrap();
    let (label, _) = &signature.parameters[signature.active_parameter.unwrap()];
    assert_eq!(label, expected);
}

#[test]
fn active_parameter_is_the_one_at_the_cursor() {
    check_active_parameter("Turret ‸", "team");
    check_active_parameter("Turret 0 1‸", "x");
    check_active_parameter("Turret 0 1 2 ‸", "[heal]");
    check_active_parameter("BarrierMaker ‸", "width");
    check_active_parameter("BarrierMaker D 50 0 0 7‸", "x y …");
    check_active_parameter("NexusZone 0 0 1 ‸", "x y …");
}
