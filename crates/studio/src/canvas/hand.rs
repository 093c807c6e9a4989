//! The tool in hand, which turns touches into a world's inputs.

use std::convert::identity;

use ghostline_core::{
    Action, Input, InputError, Lattice, Placement, Point, Tool, ToolKind, World, try_copy, waiting,
};

use super::selection::Selection;
use crate::command::SelectionCommand;
use crate::{notices::Notices, time::Session, time::after};

pub const LOOK: Tool =
    Tool::new("look", ToolKind::Pointer, "Drag to pan, or click a ghost to go there");

/// A stroke that makes this many bytes anew waits for its end, since each move would hold up the window.
const HEAVY_BYTES: usize = 12_000_000;

pub struct Hand {
    /// The world's tools, and then [`LOOK`].
    pub tools: Vec<Tool>,
    pub chosen: usize,
    pub selection: Option<Selection>,
    /// Which of a stamp's patterns is chosen.
    pub pattern: usize,
    /// Which of a brush's inks is chosen, counted from 1.
    pub ink: usize,
    /// Text from the clipboard, which is stamped once whatever the tool.
    pub floating: Option<String>,
    /// All its points count in the world's cells, and not in the picture.
    pub lattice: Lattice,
    placement: Placement,
    gesture: Option<Gesture>,
}

/// A touch that is going on.
struct Gesture {
    origin: Point,
    latest: Point,
    /// Whether the world has been told of it.
    has_begun: bool,
    has_edited: bool,
    /// The selection that it began in.
    carried: Option<Selection>,
    /// The points of a heavy stroke, which the world has yet to be told of.
    held_back: Vec<Point>,
}

/// What a touch amounts to, apart from edits.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Nothing,
    /// A click that the tool has no use for.
    Click,
    /// A click that goes to a ghost if there is one, and otherwise to the world.
    ContestedClick,
    /// It depends on a worker's answer. Nothing has been done, and the touch must be ended again later.
    Awaited,
}

impl Hand {
    pub fn new(world: &impl World) -> Self {
        let (tools, lattice) =
            (world.tools().into_iter().chain([LOOK]).collect(), world.stage().lattice);
        Self {
            tools,
            chosen: 0,
            selection: None,
            pattern: 0,
            ink: 1,
            floating: None,
            lattice,
            placement: lattice.placement(),
            gesture: None,
        }
    }

    pub fn tool(&self) -> Tool {
        self.tools[self.chosen]
    }

    pub fn is_looking(&self) -> bool {
        self.tool() == LOOK && self.floating.is_none()
    }

    /// Takes up the tools that `world` has now, and keeps a chosen one in hand if it is among them.
    pub fn refresh(&mut self, world: &impl World, lattice: Lattice) {
        if std::mem::replace(&mut self.lattice, lattice) != lattice {
            (self.selection, self.placement) = (None, lattice.placement());
        }
        let held = (self.tools.len() > 1).then(|| self.tool().name);
        self.tools = world.tools().into_iter().chain([LOOK]).collect();
        self.chosen = self.tools.iter().position(|tool| Some(tool.name) == held).unwrap_or(0);
        self.ink =
            self.ink.min(self.tools.iter().map(|tool| tool.inks.len()).max().unwrap_or(0).max(1));
    }

    /// A click at `at` with the pointer tool in hand.
    pub fn click(&self, at: Point) -> Vec<Input> {
        vec![press_with(self.chosen, self.tool(), at), Input::Release(at)]
    }

    /// Whether a selection is being moved. Time must stand still for that.
    pub fn is_carrying(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| gesture.carried.is_some())
    }

    pub fn held_back(&self) -> &[Point] {
        self.gesture.as_ref().map_or(&[], |gesture| &gesture.held_back)
    }

    /// The pattern that a click would drop.
    pub fn stamp(&self) -> Option<&str> {
        match self.tool().kind {
            _ if self.floating.is_some() => self.floating.as_deref(),
            ToolKind::Stamp(patterns) => patterns.get(self.pattern).map(|&(_, text)| text),
            _ => None,
        }
    }

    pub fn choose(&mut self, tool: usize) {
        if tool < self.tools.len() && self.gesture.is_none() {
            self.let_go();
            self.chosen = tool;
        }
    }

    pub fn let_go(&mut self) {
        (self.selection, self.floating, self.placement) = (None, None, self.lattice.placement());
        self.gesture.take_if(|gesture| !gesture.has_begun);
    }

    /// Ends the touch that is going on, and takes back what it has done.
    pub fn abandon(&mut self, session: &mut Session<impl World>) {
        let Some(gesture) = self.gesture.take() else { return };
        self.selection = gesture.carried.or(self.selection.take());
        if gesture.has_edited {
            session.undo();
        }
    }

    /// Takes `text` in hand, if the world would take it.
    pub fn paste(&mut self, text: String, world: &impl World, notices: &mut Notices) {
        if self.selector().is_none() {
            return notices.warn("Nothing can be pasted into this world.");
        }
        remark_on_paste(&text, world, notices);
        let try_it = |_| after(world, &pasting(&text, Placement::default(), world));
        match world.abilities().before_paste(&text).and_then(try_it) {
            Ok(_) => {
                self.let_go();
                self.floating = Some(text);
            }
            Err(refusal) => notices.warn(format_args!("The clipboard cannot be pasted: {refusal}")),
        }
    }

    pub fn inputs_of(&self, action: Action, world: &impl World) -> Vec<Input> {
        match self.selection.as_ref().filter(|_| action.local) {
            Some(selection) if action.isolates => {
                vec![Input::ActionIn(action.name.to_owned(), selection.area)]
            }
            Some(selection) => selection.act(action.name, world),
            None => vec![Input::action(action.name)],
        }
    }

    /// Gives the text for the clipboard, if `handling` has any. If it needs a worker's answer, it does nothing.
    pub fn handle<W: World>(
        &mut self,
        handling: SelectionCommand,
        session: &mut Session<W>,
        notices: &mut Notices,
    ) -> Option<String> {
        let turned = |placement: Placement| match handling {
            SelectionCommand::Turn(quarters) => placement.turned(quarters),
            SelectionCommand::FlipAcross => placement.flipped(),
            SelectionCommand::FlipDown => placement.flipped().turned(2),
            _ => placement,
        };
        match (handling, self.selection.clone()) {
            (SelectionCommand::All, _) => {
                let (tool, eraser) = self.selector()?;
                self.choose(tool);
                let world = session.present();
                let area = waiting::if_final(|| world.focus().or(world.stage().area))??;
                self.selection = Some(Selection::new(self.lattice.cells_in(area), eraser));
            }
            (_, None) => self.placement = turned(self.placement),
            (SelectionCommand::Erase, Some(selection)) => {
                session.edit(selection.erase(session.present()), notices);
            }
            (SelectionCommand::Copy | SelectionCommand::Cut, Some(selection)) => {
                let is_cut = handling == SelectionCommand::Cut;
                let copy = waiting::if_final(|| try_copy(session.present(), selection.area))?;
                let text = or_refuse(copy, if is_cut { "cut" } else { "copied" }, notices)?;
                if is_cut {
                    session.edit(selection.erase(session.present()), notices);
                }
                return Some(text);
            }
            (_, Some(selection)) => {
                let done = if matches!(handling, SelectionCommand::Turn(_)) {
                    "turned"
                } else {
                    "flipped"
                };
                let moved = waiting::if_final(|| selection.moved(session, turned, (0.0, 0.0)))?;
                let (moved, inputs) = or_refuse(moved, done, notices)?;
                if session.edit(inputs, notices) {
                    self.selection = Some(moved);
                }
            }
        }
        None
    }

    /// What letting go or clicking at `aim` would do.
    pub fn preview(&self, aim: Option<Point>, session: &Session<impl World>) -> Vec<Input> {
        match &self.gesture {
            Some(gesture @ Gesture { carried: Some(carried), .. }) => {
                let moved = carried.moved(session, identity, gesture.offset());
                moved.map(|(_, inputs)| inputs).unwrap_or_default()
            }
            _ => aim.map(|aim| self.stamp_at(aim, session.present())).unwrap_or_default(),
        }
    }

    pub fn down<W: World>(&mut self, at: Point, session: &mut Session<W>, notices: &mut Notices) {
        let carried = self.selection.clone().filter(|it| it.holds(at, session.present()));
        let (has_begun, has_edited, held_back) = (false, false, Vec::new());
        self.gesture =
            Some(Gesture { origin: at, latest: at, has_begun, has_edited, carried, held_back });
        self.moved(at, false, session, notices);
    }

    pub fn moved<W: World>(
        &mut self,
        to: Point,
        is_drag: bool,
        session: &mut Session<W>,
        notices: &mut Notices,
    ) {
        let (tool, is_idle) = (self.tool(), self.is_looking() || self.stamp().is_some());
        let Some(gesture) =
            self.gesture.as_mut().filter(|_| !is_idle && (is_drag || !tool.only_drags))
        else {
            return;
        };
        let from = std::mem::replace(&mut gesture.latest, to);
        let inputs = match (tool.kind, &gesture.carried) {
            (ToolKind::Select(_), Some(carried)) => {
                let offset = gesture.offset();
                let Some(moved) = waiting::if_final(|| carried.moved(session, identity, offset))
                else {
                    return self.selection = Some(carried.shifted(offset));
                };
                match or_refuse(moved, "moved", notices) {
                    Some((moved, _)) => self.selection = Some(moved),
                    // The drag ends here, with the selection back where it began.
                    None => {
                        self.selection = self.gesture.take().and_then(|gesture| gesture.carried)
                    }
                }
                return;
            }
            (ToolKind::Select(eraser), None) => {
                self.selection = is_drag.then(|| Selection::between(gesture.origin, to, eraser));
                return;
            }
            (ToolKind::Brush, _) => {
                vec![Input::Brush(tool.name_with_ink(self.ink.min(tool.inks.len())), from, to)]
            }
            _ if !gesture.held_back.is_empty() => return gesture.held_back.push(to),
            _ => {
                let press = (!gesture.has_begun).then(|| press_with(self.chosen, tool, from));
                let inputs: Vec<_> =
                    press.into_iter().chain((to != from).then_some(Input::Drag(to))).collect();
                let may_be_heavy = !gesture.has_begun && !tool.is_always_quick;
                if may_be_heavy && session.footprint_after(&inputs) > HEAVY_BYTES {
                    return gesture.held_back.extend([from, to]);
                }
                inputs
            }
        };
        gesture.has_begun = true;
        gesture.has_edited |= session.edit(inputs, notices);
    }

    pub fn up<W: World>(
        &mut self,
        at: Point,
        is_drag: bool,
        session: &mut Session<W>,
        notices: &mut Notices,
    ) -> Outcome {
        // The last move of a selection may have had to do without a worker's answer.
        if self.gesture.as_ref().is_some_and(|it| it.latest != at || it.carried.is_some()) {
            self.moved(at, is_drag, session, notices);
        }
        let Some(last) = waiting::if_final(|| self.preview(Some(at), session)) else {
            return Outcome::Awaited;
        };
        let tool = self.tool();
        let Some(gesture) = self.gesture.take() else { return Outcome::Nothing };
        if !last.is_empty() {
            if let Some(text) = self.floating.take() {
                remark_on_paste(&text, session.present(), notices);
            }
            let has_changed = session.edit(last, notices);
            if let Some(selection) = self.selection.as_mut().filter(|_| !has_changed) {
                selection.settle_unchanged(session);
            }
            return Outcome::Nothing;
        }
        let mut points = gesture.held_back.iter().copied();
        let press = points.next().map(|first| press_with(self.chosen, tool, first));
        let is_pointing = tool.kind == ToolKind::Pointer && (gesture.has_begun || press.is_some());
        let rest = press.into_iter().chain(points.map(Input::Drag)).chain([Input::Release(at)]);
        let has_edited =
            (is_pointing && session.edit(rest.collect(), notices)) || gesture.has_edited;
        match tool {
            _ if is_drag || has_edited => Outcome::Nothing,
            Tool { only_drags: true, .. } => Outcome::ContestedClick,
            Tool { kind: ToolKind::Pointer, .. } => Outcome::Click,
            _ => Outcome::Nothing,
        }
    }

    fn stamp_at(&self, at: Point, world: &impl World) -> Vec<Input> {
        // On half units, so that the future is not worked out again until the pattern may have moved.
        let snapped = |coordinate: f64| (2.0 * coordinate).floor() / 2.0;
        let placement = self.placement.at(Point::new(snapped(at.x), snapped(at.y)));
        self.stamp().map(|text| pasting(text, placement, world)).unwrap_or_default()
    }

    /// The tool that selects, and its erasing action.
    fn selector(&self) -> Option<(usize, &'static str)> {
        self.tools.iter().enumerate().find_map(|(index, tool)| match tool.kind {
            ToolKind::Select(eraser) => Some((index, eraser)),
            _ => None,
        })
    }
}

/// The paste of `text`, after any input that the world wants before it. They make one edit.
fn pasting(text: &str, placement: Placement, world: &impl World) -> Vec<Input> {
    let first = world.abilities().before_paste(text).ok().flatten().and_then(|(input, _)| input);
    first.into_iter().chain([Input::Paste(text.to_owned(), placement)]).collect()
}

fn remark_on_paste(text: &str, world: &impl World, notices: &mut Notices) {
    match world.abilities().before_paste(text).ok().flatten() {
        Some((Some(_), remark)) => notices.tell(remark),
        Some((None, remark)) => notices.warn(remark),
        None => {}
    }
}

/// Tells the user if the selection cannot be `done`: cut, turned and so on.
fn or_refuse<Done>(
    outcome: Result<Done, InputError>,
    done: &str,
    notices: &mut Notices,
) -> Option<Done> {
    let refuse = |reason| notices.warn(format_args!("The selection cannot be {done}: {reason}."));
    outcome.map_err(refuse).ok()
}

fn press_with(index: usize, tool: Tool, at: Point) -> Input {
    if index == 0 { Input::Press(at) } else { Input::PressWith(tool.name.to_owned(), at) }
}

impl Gesture {
    /// In whole units.
    fn offset(&self) -> (f64, f64) {
        (
            self.latest.x.floor() - self.origin.x.floor(),
            self.latest.y.floor() - self.origin.y.floor(),
        )
    }
}
