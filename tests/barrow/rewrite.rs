//! The commands that change a user's file.

use crate::files::saved_forms;
use crate::sandbox::{Sandbox, unfold};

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
