//! What keys and buttons ask for, and which key asks for what.

use egui::{Event, Key, Modifiers};
use ghostline_core::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Gallery,
    Example(&'static str),
    Open,
    Save,
    SaveAs,
    QuickSave,
    Export,
    Share,
    Theme,
    Help,

    PlayPause,
    Step(i64),
    Seek(u64),
    ToStart,
    ToFate,
    Hasten(f64),
    Hyperspeed,
    Future,
    Pin,
    Undo,
    Redo,

    Zoom(f64),
    Pan(f32, f32),
    Fit,
    Follow,

    Tool(usize),
    Act(Action),
    Selection(SelectionCommand),
    Crosshair,
    Cancel,
}

/// What can be done to a selection. A stamp can be turned and flipped too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionCommand {
    Turn(u8),
    FlipAcross,
    FlipDown,
    Copy,
    Cut,
    Erase,
    All,
}

/// A line of the key help: the keys as they are written, what they do, and their bindings.
pub struct Shortcut(pub &'static str, pub &'static str, &'static [(Modifiers, Key, Command)]);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CONTROL: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = CONTROL.plus(SHIFT);

#[rustfmt::skip]
pub const SHORTCUTS: [(&str, &[Shortcut]); 4] = { use {Command::*, SelectionCommand::*}; [
    ("Time", &[
        Shortcut("Space, P", "Play or pause", &[(PLAIN, Key::Space, PlayPause), (PLAIN, Key::P, PlayPause)]),
        Shortcut("Left, Right", "Step back or forward", &[(PLAIN, Key::ArrowLeft, Step(-1)), (PLAIN, Key::ArrowRight, Step(1))]),
        Shortcut("Down, Up", "The same, ten steps", &[(PLAIN, Key::ArrowDown, Step(-10)), (PLAIN, Key::ArrowUp, Step(10))]),
        Shortcut("Home, End", "Go to the start or the fate", &[(PLAIN, Key::Home, ToStart), (PLAIN, Key::End, ToFate)]),
        Shortcut("[  ]", "Slower or faster", &[(PLAIN, Key::OpenBracket, Hasten(0.5)), (PLAIN, Key::CloseBracket, Hasten(2.0))]),
        Shortcut("H", "Faster and faster", &[(PLAIN, Key::H, Hyperspeed)]),
        Shortcut("F", "Show or hide the future", &[(PLAIN, Key::F, Future)]),
        Shortcut("K", "Pin the future, to compare", &[(PLAIN, Key::K, Pin)]),
        Shortcut("Right-click", "Go to a ghost", &[]),
    ]),
    ("View", &[
        Shortcut("Wheel, +  -", "Zoom", &[(PLAIN, Key::Plus, Zoom(1.5)), (PLAIN, Key::Equals, Zoom(1.5)), (PLAIN, Key::Minus, Zoom(1.0 / 1.5))]),
        Shortcut("Right-drag", "Pan", &[]),
        Shortcut("Shift+arrows", "Pan", &[
            (SHIFT, Key::ArrowLeft, Pan(60.0, 0.0)), (SHIFT, Key::ArrowRight, Pan(-60.0, 0.0)),
            (SHIFT, Key::ArrowUp, Pan(0.0, 60.0)), (SHIFT, Key::ArrowDown, Pan(0.0, -60.0)),
        ]),
        Shortcut("0", "Fit the world", &[(PLAIN, Key::Num0, Fit)]),
        Shortcut("L", "Follow what moves", &[(PLAIN, Key::L, Follow)]),
        Shortcut("T", "Change the theme", &[(PLAIN, Key::T, Theme)]),
        Shortcut("G", "The gallery", &[(PLAIN, Key::G, Gallery)]),
        Shortcut("?, F1", "These keys", &[(PLAIN, Key::Questionmark, Help), (PLAIN, Key::F1, Help)]),
    ]),
    ("Editing", &[
        Shortcut("1 to 9", "Pick a tool", &[]),
        Shortcut("C", "Draw with arrows and Enter", &[(PLAIN, Key::C, Crosshair)]),
        Shortcut("Ctrl+Z", "Undo", &[(CONTROL, Key::Z, Undo)]),
        Shortcut("Ctrl+Shift+Z", "Redo", &[(BOTH, Key::Z, Redo), (CONTROL, Key::Y, Redo)]),
        Shortcut("Ctrl+A, Delete", "Select all, or erase", &[(CONTROL, Key::A, Selection(All)), (PLAIN, Key::Delete, Selection(Erase)), (PLAIN, Key::Backspace, Selection(Erase))]),
        Shortcut("Ctrl+C, X, V", "Copy, cut or paste", &[]),
        Shortcut("<  >", "Turn a selection or stamp", &[(PLAIN, Key::Comma, Selection(Turn(3))), (PLAIN, Key::Period, Selection(Turn(1)))]),
        Shortcut("X, Y", "Flip it", &[(PLAIN, Key::X, Selection(FlipAcross)), (PLAIN, Key::Y, Selection(FlipDown))]),
        Shortcut("Esc", "Let it go", &[(PLAIN, Key::Escape, Cancel)]),
    ]),
    ("Files", &[
        Shortcut("S", "Save under a new name, at once", &[(PLAIN, Key::S, QuickSave)]),
        Shortcut("Ctrl+S", "Save", &[(CONTROL, Key::S, Save)]),
        Shortcut("Ctrl+Shift+S", "Save as", &[(BOTH, Key::S, SaveAs)]),
        Shortcut("Ctrl+O", "Open", &[(CONTROL, Key::O, Open)]),
        Shortcut("Ctrl+E", "Export a picture", &[(CONTROL, Key::E, Export)]),
        Shortcut("Ctrl+Shift+L", "Share a link, in a browser", &[(BOTH, Key::L, Share)]),
    ]),
]};

/// The keys that belong to the control that has the focus, if one has.
const CONTROL_KEYS: [Key; 8] = [
    Key::Space,
    Key::Enter,
    Key::Home,
    Key::End,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

/// What `event` asks for. The keys of a world's `actions` win over the studio's own.
pub fn of(event: &Event, actions: &[Action], a_control_has_focus: bool) -> Option<Command> {
    let (key, modifiers, repeat) = match *event {
        Event::Copy => return Some(Command::Selection(SelectionCommand::Copy)),
        Event::Cut => return Some(Command::Selection(SelectionCommand::Cut)),
        Event::Key { key, modifiers, repeat, pressed: true, .. } => (key, modifiers, repeat),
        _ => return None,
    };
    if a_control_has_focus && CONTROL_KEYS.contains(&key) {
        return None;
    }
    let character = key
        .name()
        .parse::<char>()
        .ok()
        .filter(|_| modifiers.matches_logically(PLAIN) && !modifiers.alt);
    let action = character.and_then(|character| {
        actions
            .iter()
            .find(|action| action.key.is_some_and(|own| own.eq_ignore_ascii_case(&character)))
    });
    let tool = character.and_then(|digit| digit.to_digit(10)?.checked_sub(1));
    let bindings =
        || SHORTCUTS.iter().flat_map(|group| group.1).flat_map(|it| it.2).filter(|it| it.1 == key);
    // Many layouts need Shift to reach a symbol.
    let bound = (bindings().find(|it| modifiers.matches_exact(it.0)))
        .or_else(|| bindings().find(|it| modifiers.matches_logically(it.0) && !modifiers.alt));
    let command = (action.copied().map(Command::Act))
        .or(tool.map(|index| Command::Tool(index as usize)))
        .or(bound.map(|it| it.2))?;
    (!repeat || command.repeats()).then_some(command)
}

impl Command {
    /// Whether a key that is held down gives it again and again.
    fn repeats(self) -> bool {
        matches!(
            self,
            Self::Step(_) | Self::Zoom(_) | Self::Pan(..) | Self::Undo | Self::Redo | Self::Act(_)
        )
    }
}
