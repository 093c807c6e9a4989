//! What the page and the worker say to each other. The page sends one request at a time.

use ghostline_core::{
    Ghost, Input, Notice, Point, Rect, Timeline, View, World, wire_enum, wire_struct,
};
use ghostline_files::{LibraryError, Reason};

use crate::place::{Address, BranchId, Fork};

/// A hash of a question.
pub type Key = u64;

pub struct Request {
    /// Whether the worker should first drop the forks that it has been told of. It keeps its states.
    pub forgets_forks: bool,
    /// Those on the way to the questions' addresses that the worker lacks.
    pub forks: Vec<(BranchId, Fork)>,
    /// The most urgent comes first. The worker answers as many as it has time for.
    pub questions: Vec<(Key, Address, Query)>,
}

#[derive(Default)]
pub struct Reply {
    pub answers: Vec<(Key, Vec<u8>)>,
    /// The branches whose input the world has refused or whose script does not start, each with the reason.
    pub refusals: Vec<(BranchId, String)>,
    /// The states that cannot go on, because they are in error.
    pub dead_ends: Vec<Address>,
}

/// Most stand for the method of `World` or of `Library` with the same name.
#[derive(Clone)]
pub enum Query {
    /// A source, and whether it is a draft. This comes first, and gives an [`Opening`].
    Open(String, bool),
    /// `failure` and `ending`.
    Status,
    Equals(Address),
    Stage,
    Ghosts,
    Parameters,
    Actions,
    Tools,
    Game,
    Focus,
    Positions,
    LabelOf(String),
    PartsOf(Rect),
    Glides,
    Measures,
    Summary,
    Level,
    Printed,
    Describe(Point),
    Copy(Rect),
    BeforePaste(String),
    Picture(Subject, View),
    /// Of the timeline that has this history from the start, and the address as its present.
    Save(History, Destination),
}

#[derive(Clone)]
pub enum Subject {
    Present,
    Ghost(Ghost),
    Ghosts(Vec<(Ghost, Address)>),
    Outlook,
    PointedAt(Point),
    Layer(String),
}

#[derive(Clone)]
pub struct History {
    pub first_step: u64,
    pub inputs: Vec<(u64, Input)>,
    pub step: u64,
}

#[derive(Clone)]
pub enum Destination {
    File(String),
    /// The next free name under this folder.
    Folder(String),
    /// Its name, and a path.
    Layer(String, String),
}

/// What a source has turned out to hold.
pub enum Opening {
    /// A world that the page can work out by itself, as a document.
    Light(String, Vec<Notice>),
    /// One that stays in the worker.
    Heavy(Outline, History, Vec<Notice>),
}

/// What the page needs to know of a world at once.
pub struct Outline {
    pub kind: &'static str,
    /// The JSON of its start, or JSON that stands for that.
    pub start: String,
    pub is_set_aside: bool,
    /// About how many bytes a state takes.
    pub size: usize,
    pub writable: Vec<&'static str>,
}

/// A `LibraryError` in words.
pub struct Complaint {
    pub message: String,
    pub reason: String,
}

wire_struct! {
    Request { forgets_forks, forks, questions }
    Reply { answers, refusals, dead_ends }
    History { first_step, inputs, step }
    Outline { kind, start, is_set_aside, size, writable }
    Complaint { message, reason }
}

wire_enum! {
    Query {
        Open(source, is_draft), Status, Equals(other), Stage, Ghosts, Parameters, Actions, Tools, Game, Focus,
        Positions, LabelOf(measure), PartsOf(area), Glides, Measures, Summary, Level, Printed, Describe(at), Copy(area),
        BeforePaste(text), Picture(subject, view), Save(history, destination)
    }
    Subject { Present, Ghost(ghost), Ghosts(ghosts), Outlook, PointedAt(at), Layer(name) }
    Destination { File(path), Folder(path), Layer(name, path) }
    Opening { Light(document, notices), Heavy(outline, history, notices) }
}

impl History {
    pub fn of(timeline: &Timeline<impl World>) -> Self {
        Self {
            first_step: timeline.first_step(),
            inputs: timeline.inputs().to_vec(),
            step: timeline.step(),
        }
    }

    /// The address of the present.
    pub fn end(&self) -> Address {
        let (mut at, mut reached) = (Address::START, self.first_step);
        for (step, input) in self.inputs.iter().take_while(|(step, _)| *step <= self.step) {
            at = at.later(step - std::mem::replace(&mut reached, *step)).after(input);
        }
        at.later(self.step - reached)
    }
}

impl Complaint {
    pub fn about(name: &str, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self { message: format!("{name}: {reason}"), reason }
    }
}

impl From<LibraryError> for Complaint {
    fn from(LibraryError { message, reason }: LibraryError) -> Self {
        let reason = match reason {
            Reason::Contents(words) => words,
            Reason::Io(error) => error.to_string(),
            Reason::NotFound | Reason::Untrusted => message.clone(),
        };
        Self { message, reason }
    }
}

impl From<Complaint> for LibraryError {
    fn from(Complaint { message, reason }: Complaint) -> Self {
        Self { message, reason: Reason::Contents(reason) }
    }
}
