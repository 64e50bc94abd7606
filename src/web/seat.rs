//! The task that owns one game: it gives the game its ticks, and puts it away when it is idle.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{Receiver, Sender, WeakSender};
use tokio::task::block_in_place;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::game::{Game, Pulse};
use super::hall::{Hall, Ticket};
use super::request::Request;
use super::view;
use crate::engine::action::TICKS;

/// A page is known by the channel that leads to it.
pub(super) enum Letter {
    Attach(Sender<String>),
    Request(WeakSender<String>, Request),
    Detach(WeakSender<String>),
    /// With the reason to give the page.
    PutAway(&'static str),
}

pub(super) async fn run(hall: Arc<Hall>, ticket: Ticket, mut letters: Receiver<Letter>) {
    // Should the task panic, its ticket can still be used again.
    let mut vacancy = Vacancy(Some((&hall, &ticket)));
    let mut first = letters.recv().await;
    loop {
        let game = block_in_place(|| Game::open(&hall, &ticket));
        Seat { hall: &hall, ticket: &ticket, game, page: None }.serve(first, &mut letters).await;
        first = None;
        // A page may have come while the game was being put away.
        let may_go = || {
            first = std::iter::from_fn(|| letters.try_recv().ok())
                .find(|letter| matches!(letter, Letter::Attach(_)));
            first.is_none()
        };
        if hall.vacate(&ticket, may_go) {
            vacancy.0 = None;
            return;
        }
    }
}

struct Vacancy<'a>(Option<(&'a Hall, &'a Ticket)>);

impl Drop for Vacancy<'_> {
    fn drop(&mut self) {
        self.0.map(|(hall, ticket)| hall.vacate(ticket, || true));
    }
}

struct Seat<'a> {
    hall: &'a Hall,
    ticket: &'a Ticket,
    game: Game<'a>,
    page: Option<Sender<String>>,
}

impl Seat<'_> {
    async fn serve(mut self, first: Option<Letter>, letters: &mut Receiver<Letter>) {
        let mut saves = self.hall.shelf.saves.subscribe();
        let [mut ticks, mut beats] = [TICKS, 4].map(|rate| {
            let mut timer = interval(Duration::from_secs(1) / rate);
            timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
            timer
        });
        let (mut heard_at, mut end) = (Instant::now(), first.and_then(|letter| self.read(letter)));
        let why = loop {
            self.flush();
            let pulse = self.game.pulse();
            if let Some(why) =
                end.or((self.page.is_none() && !self.game.waits_for_its_page()).then_some(""))
            {
                break why;
            }
            tokio::select! {
                letter = letters.recv() => (heard_at, end) = (Instant::now(), letter.map_or(Some(""), |letter| self.read(letter))),
                _ = ticks.tick(), if pulse == Pulse::Ticks => self.game.tick(),
                _ = beats.tick(), if pulse == Pulse::Seconds => self.game.beat(),
                _ = saves.changed() => block_in_place(|| self.game.reload()),
                () = sleep_until(heard_at + self.hall.site.idle), if !self.game.is_endless() => end = Some("The game was idle, and has been put away."),
            }
        };
        block_in_place(|| self.game.put_away());
        self.game.replies.push(view::closed(why));
        self.flush();
    }

    /// Returns the reason, if the seat is to be given up.
    fn read(&mut self, letter: Letter) -> Option<&'static str> {
        let is_ours = |page: &WeakSender<String>| {
            page.upgrade().zip(self.page.as_ref()).is_some_and(|(a, b)| a.same_channel(b))
        };
        match letter {
            Letter::Attach(page) => {
                if let Some(old) = self.page.replace(page) {
                    _ = old.try_send(
                        view::closed("The game has been opened in another window.").to_string(),
                    );
                }
                self.hall.note_empty(self.ticket, false);
                self.game.greet();
            }
            Letter::Request(page, Request::Leave) if is_ours(&page) => {
                self.game.obey(Request::Leave);
                if self.hall.site.solo.is_some() {
                    self.hall.solo_has_left.notify_one();
                }
                return Some("You have left the game.");
            }
            Letter::Request(page, request) if is_ours(&page) => self.game.obey(request),
            Letter::Detach(page) if is_ours(&page) => self.lose_page(),
            Letter::PutAway(why) => return Some(why),
            Letter::Request(..) | Letter::Detach(_) => {}
        }
        None
    }

    fn flush(&mut self) {
        for reply in std::mem::take(&mut self.game.replies) {
            if self.page.as_ref().is_some_and(|page| page.try_send(reply.to_string()).is_err()) {
                self.lose_page();
            }
        }
    }

    fn lose_page(&mut self) {
        self.page = None;
        self.game.pause(true);
        self.hall.note_empty(self.ticket, true);
    }
}
