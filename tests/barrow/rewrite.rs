//! The commands that change a user's file.

use crate::files::saved_forms;
use crate::sandbox::{BARROW, Outcome, Sandbox, unfold};

const MESSY: &str = "DEFINE room / name:Café / End";
const TIDY: &str = "define Room /     name: Café / end / ";

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    let sandbox = Sandbox::new();
    // The other forms differ in their blanks, which formatting changes.
    for (form, (messy, tidy)) in saved_forms(MESSY).into_iter().zip(saved_forms(TIDY)).enumerate() {
        if [0, 2, 3, 4].contains(&(form % 7)) {
            sandbox.bytes("a.dungeon", messy).run("fmt").exits(0);
            assert_eq!(std::fs::read(sandbox.path("a.dungeon")).unwrap(), tidy);
        }
    }
    sandbox.file("a.dungeon", &format!("\u{feff}{MESSY}")).run("fmt a.dungeon").exits(0);
    assert_eq!(sandbox.read("a.dungeon"), unfold(&format!("\u{feff}{TIDY}")));
}

#[test]
fn fmt_checks_and_filters() {
    let sandbox = Sandbox::with(MESSY);
    sandbox.run("fmt --check").exits(1).shows(&["--- a.dungeon", "-name:Café", "+    name: Café"]);
    assert_eq!(sandbox.read("a.dungeon"), unfold(MESSY));
    sandbox.pipe("fmt -", unfold(MESSY)).exits(0).prints(TIDY);
    sandbox.pipe("fmt --check -", unfold(TIDY)).exits(0).prints("");
}

#[test]
fn fmt_leaves_broken_syntax_alone() {
    let sandbox = Sandbox::with("define Room / name:A");
    sandbox.file("b.dungeon", MESSY).run("fmt").exits(1).complains("missing-end");
    assert_eq!(
        (sandbox.read("a.dungeon"), sandbox.read("b.dungeon")),
        (unfold("define Room / name:A"), unfold(TIDY))
    );
    sandbox.pipe("fmt -", "define Room").exits(1).prints("define Room");
}

#[test]
fn fix_mends_what_is_safe_and_reports_the_rest() {
    let sandbox = Sandbox::with("define Rom / name: Crypt / Crypt EAST Cript");
    sandbox.run("check").exits(1).complains("`--fix` can mend 2");
    sandbox
        .run("check --fix")
        .exits(1)
        .complains("Mended 2")
        .shows(&["undefined-room"])
        .lacks("missing-end");
    assert_eq!(
        sandbox.read("a.dungeon"),
        unfold("define Room / name: Crypt / end / Crypt EAST Cript")
    );
    sandbox
        .pipe("check --fix --guess -", sandbox.read("a.dungeon"))
        .exits(0)
        .prints("define Room / name: Crypt / end / Crypt EAST Crypt");
}

/// A sandbox in which each of the commands that rewrite a file has one to rewrite.
fn with_work() -> (Sandbox, [(&'static str, &'static str); 3]) {
    let description = "Long. ".repeat(1000);
    let sandbox =
        Sandbox::with(&format!("define Room / name:A / description: {description} / end"));
    sandbox.file("b.dungeon", &format!("define Room / name: A / description: {description}"));
    sandbox.file("c.transcript", "barrow transcript 1 / dungeon: a.dungeon /  / > dwarf / > look");
    (
        sandbox,
        [("fmt", "a.dungeon"), ("check --fix", "b.dungeon"), ("test --update", "c.transcript")],
    )
}

/// A limit on the size of files stops the write midway: by a signal, or with that ignored, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_is_killed_or_runs_out_of_room_leaves_the_old_file() {
    let (sandbox, commands) = with_work();
    for (command, file) in commands {
        let old = sandbox.read(file);
        for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
            let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" {command} {file}");
            let outcome = Outcome::of(sandbox.program("sh").args(["-c", &script, BARROW]), "");
            assert_eq!((outcome.status, sandbox.read(file)), (status, old.clone()), "{outcome:?}");
            assert!(
                status.is_none()
                    || outcome.stderr.contains(&format!("cannot write {file}: File too large"))
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_permissions_and_follows_links() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (sandbox, commands) = with_work();
    for (command, file) in commands {
        let (old, link) = (sandbox.read(file), format!("link-{file}"));
        symlink(file, sandbox.path(&link)).unwrap();
        set_permissions(sandbox.path(file), Permissions::from_mode(0o444)).unwrap();
        sandbox.run(&format!("{command} {link}")).exits(2).complains("read-only");
        set_permissions(sandbox.path(file), Permissions::from_mode(0o640)).unwrap();
        sandbox.run(&format!("{command} {link}")).exits(0);
        assert!(sandbox.path(&link).is_symlink() && sandbox.read(file) != old);
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 6, "a draft is left behind");
}
