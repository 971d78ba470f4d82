//! The work behind `sorted`. Things of a sorted target are held back until its scope ends, and
//! everything else is done in the order of the calls.

use super::command::{Batch, Command, Destination};
use super::instance::Instance;
use super::recording::Recording;
use crate::content::Handle;

/// What is being drawn into, as far as sorting cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TargetId {
    Canvas,
    Offscreen(Handle),
    Overlay,
}

impl From<Destination> for TargetId {
    fn from(destination: Destination) -> Self {
        match destination {
            Destination::Canvas(_) => Self::Canvas,
            Destination::Offscreen(canvas) => Self::Offscreen(canvas),
            Destination::Overlay => Self::Overlay,
        }
    }
}

/// An effect, mask or lit scope that is being filled.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenGroup {
    pub target: TargetId,
    pub is_lit: bool,
}

#[derive(Clone)]
struct Scope {
    target: TargetId,
    depth: u64,
    first_run: usize,
    first_command: usize,
    first_instance: u32,
    /// Its things before this instance were cleared away.
    cleared_before: u32,
}

/// Instances of one command at one depth. It is small because there may be one for every sprite.
#[derive(Clone, Copy)]
struct Run {
    depth: u64,
    /// Decides between equal depths.
    order: u32,
    command: u32,
    start: u32,
    end: u32,
}

/// A change to an offscreen canvas.
#[derive(Clone, Copy)]
struct Write {
    canvas: Handle,
    /// Its place in the sorted runs.
    position: usize,
    /// The first command that is meant to see it.
    seen_from: u32,
    copy: Option<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Sorter {
    /// The open scopes, the innermost last.
    scopes: Vec<Scope>,
    /// The innermost scope of the target that is being drawn into.
    current: Option<usize>,
    runs: Vec<Run>,
    /// The first instance of the run that is being drawn.
    run_start: u32,
    /// For each command since the outermost scope began, the first one that is meant to see it.
    seen_from: Vec<u32>,
    // Scratch space, kept so that a steady frame allocates nothing.
    own_runs: Vec<Run>,
    writes: Vec<Write>,
    commands: Vec<Command>,
    instances: Vec<Instance>,
    owners: Vec<Option<u32>>,
}

impl Sorter {
    /// A panic that the game caught may have left a scope open.
    pub fn restart(&mut self) {
        self.scopes.clear();
        self.runs.clear();
        self.seen_from.clear();
        self.current = None;
    }

    /// Whether what is drawn now is held back.
    pub fn is_sorting(&self) -> bool {
        self.current.is_some()
    }

    pub fn aim_at(&mut self, target: TargetId) {
        self.current = self.scopes.iter().rposition(|scope| scope.target == target);
    }

    /// Adds a finished command, whose instances end at `end`.
    pub fn add(&mut self, command: Command, end: u32, commands: &mut Vec<Command>) {
        if self.scopes.is_empty() {
            return command.append_to(commands);
        }
        if self.run_start < end || command.batch().is_none() {
            self.end_run(commands.len(), end);
        }
        commands.push(command);
        self.seen_from.push(commands.len() as u32);
    }

    /// Holds for the instances from `next` on, which start in the command of this index.
    #[inline]
    pub fn set_depth(&mut self, depth: f64, command: usize, next: u32) {
        if let Some(current) = self.current {
            if self.run_start < next {
                self.end_run(command, next);
            }
            self.scopes[current].depth = ordered_bits(depth);
        }
    }

    #[inline]
    fn end_run(&mut self, command: usize, end: u32) {
        let depth = self.current.map_or(0, |current| self.scopes[current].depth);
        let (order, start) = (self.runs.len() as u32, std::mem::replace(&mut self.run_start, end));
        self.runs.push(Run { depth, order, command: command as u32, start, end });
    }

    /// Drops the things of `target` that are being held back.
    pub fn clear(&mut self, target: TargetId, next_instance: u32) {
        for scope in self.scopes.iter_mut().filter(|scope| scope.target == target) {
            scope.cleared_before = next_instance;
        }
    }

    /// The same for the canvas. Gives the first instance that sorting may yet move.
    pub fn clear_canvas(&mut self, next_instance: u32) -> u32 {
        self.clear(TargetId::Canvas, next_instance);
        self.scopes.first().map_or(next_instance, |scope| scope.first_instance)
    }

    pub fn open(&mut self, target: TargetId, recording: &Recording) {
        self.run_start = recording.instances.len() as u32;
        self.current = Some(self.scopes.len());
        self.scopes.push(Scope {
            target,
            depth: ordered_bits(0.0),
            first_run: self.runs.len(),
            first_command: recording.commands.len(),
            first_instance: self.run_start,
            cleared_before: 0,
        });
    }

    /// Ends the innermost scope. Every command of it has been added.
    pub fn close(&mut self, recording: &mut Recording) {
        let Some(scope) = self.scopes.pop() else { return };
        self.aim_at(scope.target);
        let commands = &recording.commands;
        let is_own = |command: &Command| {
            command.batch().is_some_and(|batch| TargetId::from(batch.destination) == scope.target)
        };
        let mut first_own = scope.first_run;
        if scope.cleared_before > 0 || !commands[scope.first_command..].iter().all(is_own) {
            let own =
                self.runs.extract_if(first_own.., |run| is_own(&commands[run.command as usize]));
            self.own_runs.extend(own.filter(|run| run.start >= scope.cleared_before));
            first_own = self.runs.len();
            self.runs.append(&mut self.own_runs);
        }
        let own = &mut self.runs[first_own..];
        own.sort_unstable_by_key(|run| u128::from(run.depth) << 32 | u128::from(run.order));
        if let Some(outer) = self.current {
            own.iter_mut().for_each(|run| run.depth = self.scopes[outer].depth);
        } else if let TargetId::Offscreen(_) = scope.target {
            let first_command = commands.len() - self.seen_from.len();
            for run in own {
                self.seen_from[run.command as usize - first_command] = commands.len() as u32;
            }
        }
        if self.scopes.is_empty() {
            self.rearrange(&scope, recording);
        } else {
            for (run, order) in
                self.runs[scope.first_run..].iter_mut().zip(scope.first_run as u32..)
            {
                run.order = order;
            }
        }
    }

    /// Puts the outermost scope's instances and commands in the order of the runs.
    fn rearrange(&mut self, scope: &Scope, recording: &mut Recording) {
        let first_instance = scope.first_instance as usize;
        self.commands.extend(recording.commands.drain(scope.first_command..));
        self.instances.extend(recording.instances.drain(first_instance..));
        recording.assets.take_owners(
            scope.first_instance..(first_instance + self.instances.len()) as u32,
            &mut self.owners,
        );
        self.plan_copies(scope.first_command, &mut recording.copies);
        if !recording.callers.is_empty() {
            let runs = self.runs.iter().map(|run| run.start as usize..run.end as usize);
            let sorted = Vec::from_iter(runs.flatten().map(|index| recording.callers[index]));
            recording.callers.splice(first_instance.., sorted);
        }

        let copies = self
            .writes
            .iter()
            .filter_map(|write| Some((write.position, write.canvas, write.copy?)));
        let (mut copies, mut position) = (copies.peekable(), 0);
        for runs in self.runs.chunk_by(|a, b| a.command == b.command) {
            position += runs.len();
            while let Some((_, canvas, copy)) = copies.next_if(|it| it.0 < position) {
                recording.commands.push(Command::Copy { canvas, copy });
            }
            let start = recording.instances.len() as u32;
            for run in runs {
                for index in run.start as usize - first_instance..run.end as usize - first_instance
                {
                    if let Some(owner) = self.owners[index] {
                        recording.assets.begin_span(recording.instances.len() as u32, owner);
                    }
                    recording.instances.push(self.instances[index]);
                }
            }
            let mut command = self.commands[runs[0].command as usize - scope.first_command].clone();
            if let Command::Draw(batch) = &mut command {
                batch.instances = start..recording.instances.len() as u32;
            }
            command.append_to(&mut recording.commands);
        }
        self.restart();
        self.commands.clear();
        self.instances.clear();
        self.owners.clear();
    }

    /// A thing shows an offscreen canvas as it was at the call. Where the canvas changes before the
    /// thing's turn comes, this has it copied first. It leaves `writes` in the order of the runs.
    fn plan_copies(&mut self, first_command: usize, copies: &mut u32) {
        let Self { runs, commands, writes, seen_from, .. } = self;
        writes.clear();
        if commands.iter().all(|command| command.offscreen().is_none()) {
            return;
        }
        for (position, run) in runs.iter().enumerate() {
            let index = run.command as usize - first_command;
            let changed = commands[index]
                .offscreen()
                .filter(|_| !matches!(commands[index], Command::Copy { .. }));
            writes.extend(changed.map(|canvas| Write {
                canvas,
                position,
                seen_from: seen_from[index],
                copy: None,
            }));
        }
        writes.sort_unstable_by_key(|write| (write.canvas.texture, write.position));
        for (position, run) in runs.iter().enumerate() {
            // The overlay is drawn last, and shows a canvas as the frame leaves it.
            let Command::Draw(Batch {
                destination: Destination::Canvas(_) | Destination::Offscreen(_),
                page: Some(page),
                copy: copy @ None,
                ..
            }) = &mut commands[run.command as usize - first_command]
            else {
                continue;
            };
            let unseen = writes
                .partition_point(|it| (it.canvas.texture, it.seen_from) <= (*page, run.command));
            if let Some(write) = writes
                .get_mut(unseen)
                .filter(|it| it.canvas.texture == *page && it.position < position)
            {
                *copy = Some(*write.copy.get_or_insert_with(|| {
                    *copies += 1;
                    *copies - 1
                }));
            }
        }
        writes.sort_unstable_by_key(|write| write.position);
    }
}

/// An integer that sorts as `depth` does, with -0 equal to 0.
#[inline]
fn ordered_bits(depth: f64) -> u64 {
    let bits = (depth + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
