//! The helper threads. They start ahead of need and sleep between searches, so starting them costs no clock time.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, JoinHandle, available_parallelism};
use std::time::Duration;

use super::STACK_BYTES;
use super::worker::Memory;

/// Left free for what a thread allocates as it searches: running out of memory then would end the process.
const SPARE_BYTES_PER_THREAD: usize = 3 << 20;
const SPARE_BYTES: usize = 12 << 20;
/// A helper with no core of its own can hold up the main thread for about this long.
const TIME_PER_SURPLUS_THREAD: Duration = Duration::from_millis(20);

type Task = Box<dyn FnOnce(&mut Memory) + Send>;

struct Helper {
    tasks: Sender<Task>,
    done: Receiver<()>,
    is_busy: bool,
    thread: JoinHandle<()>,
}

impl Helper {
    fn start() -> Option<Self> {
        let mut memory: Box<Memory> = bytemuck::try_zeroed_box().ok()?;
        let ((tasks, inbox), (report_done, done)) = (channel::<Task>(), channel());
        let serve = move || {
            for task in inbox {
                task(&mut memory);
                let _ = report_done.send(());
            }
        };
        // The runtime aborts if a new thread finds no room beyond its stack.
        drop(reserve(STACK_BYTES + SPARE_BYTES_PER_THREAD)?);
        let thread = Builder::new().stack_size(STACK_BYTES).spawn(serve).ok()?;
        let mut helper = Self { tasks, done, is_busy: false, thread };
        helper.assign(Box::new(bytemuck::write_zeroes));
        helper.wait();
        Some(helper)
    }

    fn assign(&mut self, task: Task) {
        self.wait();
        self.is_busy = true;
        let _ = self.tasks.send(task);
    }

    fn wait(&mut self) {
        if std::mem::take(&mut self.is_busy) {
            self.done.recv().expect("a search thread has panicked");
        }
    }
}

#[derive(Default)]
pub struct Helpers {
    helpers: Vec<Helper>,
    cores: usize,
}

impl Helpers {
    /// Starts or ends helpers. Returns their count, which is under `wanted` if the system has no more to give.
    pub fn resize(&mut self, wanted: usize) -> usize {
        for Helper { tasks, thread, .. } in self.helpers.drain(wanted.min(self.helpers.len())..) {
            drop(tasks);
            let _ = thread.join();
        }
        if self.helpers.len() < wanted {
            self.cores = available_parallelism().map_or(1, usize::from);
            let mut spares = vec![self.spare_memory()];
            while self.helpers.len() < wanted && spares.last().is_some_and(Option::is_some) {
                let Some(spare) = reserve(SPARE_BYTES_PER_THREAD) else { break };
                let Some(helper) = Helper::start() else { break };
                spares.push(Some(spare));
                self.helpers.push(helper);
            }
        }
        self.helpers.len()
    }

    /// A reservation to hold during a large allocation, so that it leaves the memory that a search will need.
    pub fn spare_memory(&self) -> Option<Vec<u8>> {
        reserve(SPARE_BYTES + self.helpers.len() * SPARE_BYTES_PER_THREAD)
    }

    /// How many helpers should join a search that must end within `time`.
    pub fn affordable(&self, time: Option<Duration>) -> usize {
        let surplus = time.map_or(usize::MAX, |time| time.div_duration_f64(TIME_PER_SURPLUS_THREAD) as usize);
        self.helpers.len().min(self.cores.saturating_sub(1).saturating_add(surplus))
    }

    /// Gives `task` to at most `count` helpers, and does not wait for them to finish it.
    pub fn run(&mut self, count: usize, task: impl FnOnce(&mut Memory) + Clone + Send + 'static) {
        for helper in self.helpers.iter_mut().take(count) {
            helper.assign(Box::new(task.clone()));
        }
    }

    /// Returns once each helper has finished its task and dropped it.
    pub fn wait(&mut self) {
        self.helpers.iter_mut().for_each(Helper::wait);
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.resize(0);
    }
}

/// Takes address space, but no page of memory.
fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut space = Vec::new();
    space.try_reserve_exact(bytes).ok()?;
    Some(std::hint::black_box(space))
}
