//! Work that was never saved, in one window and in two that share their drafts.

use std::fs;

use egui::Key;
use ghostline_catalog::{AnyWorld, Source};

use crate::desk::{CONTROL, Desk};
use crate::files::names_in;

/// The worlds in the drafts, oldest first.
fn kept(desk: &Desk) -> Vec<AnyWorld> {
    let open = |name| Source::new(desk.path("data/unsaved").join(name)).open().unwrap().timeline;
    names_in(desk, "data/unsaved").into_iter().map(|it| open(it).present().clone()).collect()
}

fn edited_glider() -> Desk {
    let mut desk = Desk::open("glider");
    desk.tap((5.5, 5.5)).settle();
    desk
}

/// A window on the gallery, after another has left an edited glider there, and that world.
fn gallery_with_a_draft() -> (Desk, AnyWorld) {
    let mut first = edited_glider();
    let world = first.world();
    first.harness.state_mut().close();
    (Desk::gallery_at(first.home.clone()), world)
}

fn assert_no_path_shows(desk: &Desk) {
    let notices: Vec<_> = desk.harness.state().notices().collect();
    assert!(!notices.is_empty());
    assert!(!notices.iter().any(|it| it.contains(['/', '\\', '~'])), "{notices:?}");
}

#[test]
fn unsaved_work_survives_closing_and_a_crash() {
    for crashes in [false, true] {
        let mut desk = Desk::open("pinhole");
        let edited = desk.drag((-80.0, 20.0), (200.0, -120.0)).world();
        if crashes {
            desk.settle();
        } else {
            desk.harness.state_mut().close();
        }
        let mut next = Desk::gallery_at(desk.home.clone());
        assert_eq!(next.click("Resume pinhole").settle().world(), edited);
        next.chord(CONTROL, Key::S).click("Save it").settle();
        assert!(names_in(&next, "data/unsaved").is_empty(), "what is saved needs no draft");
    }
}

#[test]
fn two_windows_on_one_draft_each_keep_their_own_work() {
    let mut first = Desk::open("glider");
    first.tap((5.5, 5.5)).settle();
    let mut second = Desk::gallery_at(first.home.clone());
    let theirs = second.click("Resume glider").settle().tap((6.5, 5.5)).settle().world();
    let ours = first.tap((7.5, 5.5)).settle().world();
    let open = |name| Source::new(first.path("data/unsaved").join(name)).open().unwrap().timeline;
    let kept = names_in(&first, "data/unsaved").into_iter().map(|it| open(it).present().clone());
    assert_eq!(kept.collect::<Vec<_>>(), [ours, theirs]);
}

#[test]
fn opening_another_world_keeps_the_unsaved_one_until_it_is_discarded() {
    let mut desk = Desk::open("glider");
    desk.tap((5.5, 5.5)).click("Open").enter("Path", "puddle").settle().press(Key::G);
    assert_eq!(names_in(&desk, "data/unsaved").len(), 1);
    desk.click("Discard glider");
    assert!(names_in(&desk, "data/unsaved").is_empty());
}

#[test]
fn a_window_that_only_looks_on_keeps_its_version_whichever_edits() {
    for first_edits in [false, true] {
        let mut first = edited_glider();
        let (before, mut second) = (first.world(), Desk::gallery_at(first.home.clone()));
        second.click("Resume glider").settle();
        assert_eq!(kept(&first).len(), 1, "to look makes no copy");
        let editor = if first_edits { &mut first } else { &mut second };
        editor.tap((6.5, 5.5)).settle();
        let after = editor.tap((7.5, 5.5)).settle().world();
        let both = [before, after];
        assert_eq!(kept(&first), both);
        for desk in [&mut first, &mut second] {
            desk.harness.state_mut().close();
        }
        assert_eq!(kept(&first), both);
    }
}

#[test]
fn saving_a_later_version_leaves_the_other_windows_draft() {
    let first = edited_glider();
    let mut second = Desk::gallery_at(first.home.clone());
    second.click("Resume glider").settle().tap((6.5, 5.5)).press(Key::S).settle();
    assert_eq!(kept(&first), [first.world()]);
}

#[test]
fn a_draft_that_was_changed_behind_a_windows_back_is_not_written_over() {
    let mut desk = edited_glider();
    let path = desk.harness.state().draft().unwrap().to_owned();
    let theirs = Source::new("acorn").open().unwrap().timeline;
    ghostline_catalog::save::save(&theirs, path).unwrap();
    desk.harness.state_mut().keep_work();
    assert_eq!(kept(&desk), [theirs.present().clone(), desk.world()]);
}

#[test]
fn closing_just_after_an_edit_loses_nothing() {
    let mut desk = edited_glider();
    let latest = [desk.tap((6.5, 5.5)).tap((7.5, 5.5)).world()];
    assert_ne!(kept(&desk), latest, "the next write is not due yet");
    desk.harness.state_mut().close();
    assert_eq!(kept(&desk), latest);
}

#[test]
fn discarding_is_undone_by_button_by_key_and_in_a_later_window() {
    let (mut desk, world) = gallery_with_a_draft();
    let all = [world];
    assert_eq!(kept(desk.click("Discard glider")), []);
    assert_eq!(kept(desk.click("Undo discarding glider")), all);
    assert_eq!(kept(desk.click("Discard glider").chord(CONTROL, Key::Z)), all);

    let mut later = Desk::gallery_at(desk.click("Discard glider").home.clone());
    later.click("Show 1 discarded").click("Undo discarding glider");
    assert_eq!(later.click("Resume glider").settle().world(), all[0]);
}

#[test]
fn discarded_work_goes_on_request_or_after_a_week() {
    let (mut desk, _) = gallery_with_a_draft();
    desk.click("Discard glider");
    fs::write(desk.path("data/discarded/1000~old~1.ghost"), "").unwrap();
    let mut later = Desk::gallery_at(desk.home.clone());
    later.click("Show 1 discarded").click("Delete glider");
    assert!(names_in(&later, "data/discarded").is_empty());
}

#[test]
fn discarding_spares_what_another_window_has_open_until_that_ends() {
    let first = edited_glider();
    let mut second = Desk::gallery_at(first.home.clone());
    assert!(second.click("Discard glider").says("is open in another window, so"));
    assert_eq!(kept(&second), [first.world()]);

    // A crash leaves the file of a claim, but not its lock.
    let claim = second.path("data/open").join(&names_in(&second, "data/open")[0]);
    drop(first);
    fs::write(claim, "").unwrap();
    assert_eq!(kept(second.click("Discard glider")), []);
}

#[test]
fn a_stale_gallery_resumes_the_scene_as_it_is_now() {
    let (mut stale, _) = gallery_with_a_draft();
    let mut other = Desk::gallery_at(stale.frames(2).home.clone());
    let latest = other.click("Resume glider").settle().tap((6.5, 5.5)).settle().world();
    assert_eq!(stale.click("Resume glider").settle().world(), latest);
    assert_eq!(stale.harness.state().notices().count(), 0);
}

#[test]
fn a_stale_gallery_resumes_what_was_discarded_and_explains_what_was_saved() {
    let (mut stale, world) = gallery_with_a_draft();
    Desk::gallery_at(stale.home.clone()).click("Discard glider");
    assert_eq!(stale.click("Resume glider").settle().world(), world);

    let (mut stale, _) = gallery_with_a_draft();
    Desk::gallery_at(stale.home.clone()).click("Resume glider").settle().press(Key::S).settle();
    assert!(stale.click("Resume glider").says("is no longer unsaved work"));
    assert_no_path_shows(&stale);
}

#[test]
fn the_gallery_follows_other_windows_and_lists_its_own_world() {
    let mut first = Desk::open("glider");
    let mut second = Desk::gallery_at(first.home.clone());
    first.tap((5.5, 5.5)).settle();
    assert!(second.frames(30).says("open in another window"));
    assert!(first.press(Key::G).says("open here"));
    assert!(first.click("Resume glider").says("glider (unsaved)"));
}

#[test]
fn a_draft_that_cannot_be_read_or_written_is_reported_with_no_path() {
    let (mut desk, _) = gallery_with_a_draft();
    fs::write(desk.path("data/unsaved").join(&names_in(&desk, "data/unsaved")[0]), "{").unwrap();
    assert!(desk.click("Resume glider").settle().says("“glider” could not be opened"));
    assert_no_path_shows(&desk);

    let mut desk = Desk::open("glider");
    fs::write(desk.path("data"), "a file where the folder should be").unwrap();
    assert!(desk.tap((5.5, 5.5)).settle().says("is not being kept"));
    assert_no_path_shows(&desk);
}
