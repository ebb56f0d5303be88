//! Atomic writes, and preservation of links and file metadata.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;

use maplint_test_support::build_block_map;

use crate::process::Project;

const WRITING_COMMANDS: [&str; 2] = ["check --fix --unsafe-fixes", "format"];

/// Builds a map larger than `ulimit -f 1` allows, whose first lines both `WRITING_COMMANDS` change.
fn build_unformatted_map() -> String {
    build_block_map("mapName:      Untidy\ngravty: 0\n")
}

fn create_project() -> Project {
    Project::new(&[("a.xp", &build_unformatted_map())])
}

fn create_linked_and_plain_projects() -> [Project; 2] {
    let linked = create_project();
    fs::hard_link(linked.get_path("a.xp"), linked.get_path("other-name")).unwrap();
    [linked, create_project()]
}

#[test]
fn a_signal_during_a_write_preserves_the_original() {
    for command in WRITING_COMMANDS {
        for project in create_linked_and_plain_projects() {
            let original_file_count = project.count_files();
            // The kernel sends SIGXFSZ when a write exceeds this limit.
            let output = project.run_in_shell("ulimit -c 0; ulimit -f 1", &format!("{command} a.xp"));
            assert!(output.status.signal().is_some(), "{command}: {output:?}");
            assert_eq!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
            if cfg!(target_os = "linux") {
                assert_eq!(project.count_files(), original_file_count);
            }
        }
    }
}

#[test]
fn a_failed_write_preserves_the_original_and_removes_temporary_files() {
    for command in WRITING_COMMANDS {
        for project in create_linked_and_plain_projects() {
            let original_file_count = project.count_files();
            let output = project.run_in_shell("trap '' XFSZ; ulimit -f 1", &format!("{command} a.xp"));
            assert_eq!(output.status.code(), Some(2), "{command}: {output:?}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("a.xp"));
            assert_eq!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
            assert_eq!(project.count_files(), original_file_count);
        }
    }
}

#[test]
fn a_read_only_map_is_rejected() {
    for command in WRITING_COMMANDS {
        let project = create_project();
        fs::set_permissions(project.get_path("a.xp"), Permissions::from_mode(0o444)).unwrap();
        let output = project.run_command(&format!("{command} a.xp"));
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains("read-only"), "{}", output.stderr);
        assert_eq!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
    }
}

#[test]
fn a_symbolic_link_stays_a_link_and_its_target_keeps_its_permissions() {
    for command in WRITING_COMMANDS {
        let project = create_project();
        fs::set_permissions(project.get_path("a.xp"), Permissions::from_mode(0o640)).unwrap();
        symlink("a.xp", project.get_path("link.xp")).unwrap();
        project.run_command(&format!("{command} link.xp"));
        assert!(project.get_path("link.xp").is_symlink());
        assert_ne!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
        assert_eq!(project.get_path("a.xp").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn every_hard_link_has_the_new_content() {
    for command in WRITING_COMMANDS {
        let [linked, plain] = create_linked_and_plain_projects();
        linked.run_command(&format!("{command} a.xp"));
        plain.run_command(&format!("{command} a.xp"));
        assert_ne!(plain.read_file("a.xp"), build_unformatted_map().as_bytes());
        assert_eq!(linked.read_file("a.xp"), plain.read_file("a.xp"));
        assert_eq!(linked.read_file("other-name"), plain.read_file("a.xp"));
        assert_eq!(linked.count_files(), 2);
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_messages() {
    let project = create_project();
    let commands = [
        "check --fail-on info a.xp",
        "check --output-format json a.xp",
        "check --diff --unsafe-fixes a.xp",
        "format --check a.xp",
        "format --diff a.xp",
        "export a.xp",
        "explain",
        "completions bash",
    ];
    for command in commands {
        let (_, closed_pipe) = std::io::pipe().unwrap();
        let output = project.build_command(command).stdout(closed_pipe).output().unwrap();
        let expected = project.run_command(command);
        assert_eq!(output.status.code(), Some(expected.status), "{command}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), expected.stderr, "{command}");
    }
}

#[test]
fn a_signal_during_new_leaves_no_partial_file() {
    let project = Project::new(&[]);
    let output = project.run_in_shell("ulimit -c 0; ulimit -f 1", "new --size 100 a.xp");
    assert!(output.status.signal().is_some() && !project.get_path("a.xp").exists(), "{output:?}");
}

#[test]
fn several_links_to_one_map_are_not_a_concurrent_modification() {
    for command in WRITING_COMMANDS {
        let project = create_project();
        for index in 0..8 {
            symlink("a.xp", project.get_path(&format!("symbolic-{index}.xp"))).unwrap();
            fs::hard_link(project.get_path("a.xp"), project.get_path(&format!("hard-{index}.xp"))).unwrap();
        }
        let output = project.run_command(command);
        assert_eq!(output.status, 0, "{}", output.stderr);
        assert_ne!(project.read_file("hard-7.xp"), build_unformatted_map().as_bytes());
    }
}

#[test]
fn the_owner_and_group_are_preserved_for_any_user() {
    for command in WRITING_COMMANDS {
        for run in [Project::run_command, Project::run_unprivileged] {
            let project = create_project();
            project.set_mode("a.xp", 0o666);
            if project.get_path("").metadata().unwrap().uid() == 0 {
                std::os::unix::fs::chown(project.get_path("a.xp"), Some(1234), Some(5678)).unwrap();
            }
            let before = project.get_path("a.xp").metadata().unwrap();
            assert_eq!(run(&project, command).status, 0);
            let after = project.get_path("a.xp").metadata().unwrap();
            assert_ne!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
            assert_eq!([after.uid(), after.gid(), after.mode()], [before.uid(), before.gid(), before.mode()]);
            assert_eq!(project.count_files(), 1);
        }
    }
}

#[cfg(target_os = "linux")]
mod extended_attributes {
    use super::*;

    const ACCESS_ACL: &str = "system.posix_acl_access";

    /// Encodes `user::rw-, user:1234:rw-, group::r--, mask::rw-, other::---` as Linux stores it.
    fn encode_acl() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] =
            [(0x01, 6, !0), (0x02, 6, 1234), (0x04, 4, !0), (0x10, 6, !0), (0x20, 0, !0)];
        let mut bytes = 2_u32.to_le_bytes().to_vec();
        for (tag, permissions, id) in entries {
            bytes.extend([&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        bytes
    }

    #[test]
    fn an_acl_and_user_attributes_are_kept() {
        for command in WRITING_COMMANDS {
            for project in create_linked_and_plain_projects() {
                let path = project.get_path("a.xp");
                xattr::set(&path, ACCESS_ACL, &encode_acl()).unwrap();
                xattr::set(&path, "user.origin", b"archive").unwrap();
                project.run_command(command);
                assert_ne!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
                assert_eq!(xattr::get(&path, ACCESS_ACL).unwrap(), Some(encode_acl()));
                assert_eq!(xattr::get(&path, "user.origin").unwrap().unwrap(), b"archive");
                assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o660);
            }
        }
    }

    #[test]
    fn the_default_acl_of_the_directory_is_not_inherited() {
        for command in WRITING_COMMANDS {
            let project = create_project();
            xattr::set(project.get_path(""), "system.posix_acl_default", &encode_acl()).unwrap();
            project.run_command(command);
            assert_ne!(project.read_file("a.xp"), build_unformatted_map().as_bytes());
            assert_eq!(xattr::get(project.get_path("a.xp"), ACCESS_ACL).unwrap(), None);
        }
    }
}
