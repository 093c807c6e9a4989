//! The gallery's lists of unsaved work, and of work that has been discarded.

use std::path::Path;
use std::time::Duration;

use egui::{Response, Ui};
use ghostline_core::text::counted;
use ghostline_files::disk;

use super::pick::Pick;
use crate::controls::widgets;
use crate::files::{drafts::Discarded, drafts::Draft, drafts::Drafts, drafts::WINDOW};

/// Older unsaved work shows on request.
const FEW_DRAFTS: usize = 3;
/// Other windows change the drafts, so lists that are older than this are read again.
const FRESH_SECONDS: f64 = 0.5;

pub struct Unsaved {
    drafts: Vec<Draft>,
    discarded: Vec<Discarded>,
    /// When the lists were read, on the window's clock.
    read_at: f64,
    /// What was discarded before this time from 1970 shows on request.
    opened: Duration,
    shows_all_drafts: bool,
    shows_all_discarded: bool,
}

impl Unsaved {
    pub fn new() -> Self {
        Self {
            drafts: Vec::new(),
            discarded: Vec::new(),
            read_at: f64::NEG_INFINITY,
            opened: disk::now(),
            shows_all_drafts: false,
            shows_all_discarded: false,
        }
    }

    pub fn refresh(&mut self, drafts: &Drafts, seconds: f64) {
        if seconds - self.read_at > FRESH_SECONDS {
            (self.drafts, self.discarded) = (drafts.list(), drafts.discarded());
            self.read_at = seconds;
        }
    }

    /// Has the lists read again for the next frame.
    pub fn outdate(&mut self) {
        self.read_at = f64::NEG_INFINITY;
    }

    /// What Undo would bring back: the latest to be discarded since the gallery opened.
    pub fn just_discarded(&self) -> Option<&Discarded> {
        self.discarded.first().filter(|it| self.is_recent(it))
    }

    /// `own` is the draft of the world that lies behind the gallery.
    pub fn show(&mut self, ui: &mut Ui, own: Option<&Path>) -> Option<Pick> {
        if self.drafts.is_empty() && self.discarded.is_empty() {
            return None;
        }
        widgets::section(ui, "Unsaved work");
        let mut pick = None;
        let shown = if self.shows_all_drafts { usize::MAX } else { FEW_DRAFTS };
        for draft in self.drafts.iter().take(shown) {
            let is_own = own == Some(&draft.path);
            pick = row(ui, &draft.path, |ui| draft_row(ui, draft, is_own)).or(pick);
        }
        if self.drafts.len() > shown {
            self.shows_all_drafts =
                widgets::quiet(ui, &format!("Show all {}", self.drafts.len())).clicked();
        }
        let (shown, hidden): (Vec<_>, Vec<_>) =
            self.discarded.iter().partition(|it| self.shows_all_discarded || self.is_recent(it));
        for discarded in shown {
            pick = row(ui, &discarded.path, |ui| discarded_row(ui, discarded)).or(pick);
        }
        if !hidden.is_empty() {
            self.shows_all_discarded =
                widgets::quiet(ui, &format!("Show {} discarded", hidden.len())).clicked();
        }
        ui.add_space(12.0);
        pick
    }

    fn is_recent(&self, discarded: &Discarded) -> bool {
        discarded.since >= self.opened
    }
}

/// A row is known by its file, so a click that began on it cannot end on one that took its place.
fn row(ui: &mut Ui, file: &Path, show: impl FnOnce(&mut Ui) -> Option<Pick>) -> Option<Pick> {
    let own = egui::UiBuilder::new().scope_id(egui::Id::unique(file));
    ui.scope_builder(own, |ui| ui.horizontal_wrapped(show).inner).inner
}

fn draft_row(ui: &mut Ui, draft: &Draft, is_own: bool) -> Option<Pick> {
    let resumes = is_clicked(widgets::primary(ui, "Resume"), "Resume", &draft.name);
    let discard = ui.add_enabled_ui(!is_own, |ui| widgets::quiet(ui, "Discard")).inner;
    let discards = is_clicked(discard, "Discard", &draft.name);
    ui.strong(&draft.name);
    ui.weak(match age(draft.changed) {
        age if is_own => format!("{age}, open here"),
        age if draft.is_open_elsewhere => format!("{age}, open in another {WINDOW}"),
        age => age,
    });
    (resumes.then(|| Pick::Resume(draft.clone())))
        .or(discards.then(|| Pick::Discard(draft.clone())))
}

/// Deleting comes last, where a second click on Discard cannot hit it.
fn discarded_row(ui: &mut Ui, discarded: &Discarded) -> Option<Pick> {
    let name = &discarded.name;
    let undo = ui.add(egui::Button::new("Undo").min_size(egui::vec2(76.0, 0.0)));
    let restores = is_clicked(undo, "Undo discarding", name);
    ui.label(name);
    ui.weak(format!("discarded {}", age(discarded.since)));
    let deletes = is_clicked(widgets::quiet(ui, "Delete for good"), "Delete", name);
    (restores.then(|| Pick::Restore(discarded.clone())))
        .or(deletes.then(|| Pick::Delete(discarded.clone())))
}

/// A screen reader hears `verb` with the work's `name`, since every row has the same buttons.
fn is_clicked(button: Response, verb: &str, name: &str) -> bool {
    button.accessible_name(format!("{verb} {name}")).clicked()
}

fn age(since: Duration) -> String {
    let minutes = disk::now().saturating_sub(since).as_secs() / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => counted(minutes, "minute") + " ago",
        60..1440 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
