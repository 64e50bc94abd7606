//! Files as people save them, and files that are no dungeon at all.

use crate::sandbox::{Sandbox, unfold};

const CAFE: &str = "define Treasure /   name: Crème Pot /   weight: 2,5 /   value: 1,000 / end / \
    define Room /   name: Ann’s Café /   description: Warm. Süß. /   items: CRÈME POT / end / ANN’S CAFÉ EAST Ann’s Café";
const MOVES: &str =
    "dwarf / look / pickup crème pot / inventory / stash crème pot / move east / quit";

pub(crate) fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let units = |text: &str| format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
    let mut forms = vec![];
    for newline in ["\n", "\r\n", "\r"] {
        let text = unfold(text).replace('\n', newline);
        forms.push(text.clone().into_bytes());
        forms.push(format!("\u{feff}{text}{newline}").into_bytes());
        forms.push(units(&text).into_iter().flat_map(u16::to_le_bytes).collect());
        forms.push(units(&text).into_iter().flat_map(u16::to_be_bytes).collect());
        forms.push(encoding_rs::WINDOWS_1252.encode(&text).0.into_owned());
        forms.push(text.replace("  ", "\t").into_bytes());
        forms.push(text.replace(' ', "\u{a0}").into_bytes());
    }
    forms
}

#[test]
fn every_way_to_save_a_dungeon_or_its_moves_gives_the_same_game() {
    let sandbox = Sandbox::with(CAFE);
    let clean = sandbox.typed("play a.dungeon", MOVES).exits(0).shows(&[
        "Ann’s Café",
        "Weight: 2.5",
        "Final score: 1000",
    ]);
    for form in saved_forms(CAFE) {
        sandbox.bytes("other/b.txt", form).run("check --deny warnings other").exits(0);
        assert_eq!(sandbox.typed("play other/b.txt", MOVES), clean);
    }
    for form in saved_forms(MOVES) {
        assert_eq!(sandbox.pipe("play a.dungeon", form), clean);
    }
}

#[test]
fn what_cannot_be_read_gets_one_message() {
    let sandbox = Sandbox::new();
    sandbox
        .bytes("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .bytes("long", format!("\n{}", "x".repeat((1 << 20) + 1)));
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (name, cause) in [
        ("picture", "this is a binary file, not text"),
        ("long", "line 2 is longer than the limit of 1 MiB"),
        ("huge", "the file is larger than the limit of 256 MiB"),
    ] {
        for (command, status) in [("check", 2), ("play", 1)] {
            let outcome = sandbox.run(&format!("{command} {name}")).exits(status).prints("");
            assert_eq!(outcome.stderr, format!("error: cannot read {name}: {cause}\n"));
        }
    }
    sandbox.run("play .").exits(1).complains("this is a folder, not a file");
}

#[cfg(target_os = "linux")]
#[test]
fn odd_entries_in_a_folder_get_a_sane_result() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9\x1b.dungeon")), "")
        .unwrap();
    std::fs::create_dir(sandbox.path("folder.dungeon")).unwrap();
    symlink(".", sandbox.path("around")).unwrap();
    sandbox
        .run("check --format short")
        .exits(1)
        .shows(&["caf\u{fffd}\u{fffd}.dungeon:1:1: error[no-rooms]"]);
    symlink("loop.dungeon", sandbox.path("loop.dungeon")).unwrap();
    sandbox
        .run("check")
        .exits(2)
        .complains("loop.dungeon: Too many levels of symbolic links")
        .shows(&["no-rooms"]);
    sandbox.run("check /dev/zero").exits(2).complains("binary");
}
