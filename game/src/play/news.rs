//! What the player has lately been told, until they have had time to read it.

/// Of those that show at once.
pub const MOST_LINES: usize = 3;

#[derive(Default)]
pub struct News {
    /// Each with the time at which it goes.
    lines: Vec<(String, f64)>,
}

impl News {
    pub fn add(&mut self, text: String, now: f64, least_seconds: f64) {
        const LETTERS_A_SECOND: f64 = 12.0;
        let seconds = least_seconds.max(text.len() as f64 / LETTERS_A_SECOND);
        self.lines.retain(|(_, until)| *until > now);
        self.lines.push((text, now + seconds));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub fn text(&self, now: f64) -> String {
        let current = self.lines.iter().filter(|(_, until)| *until > now);
        Vec::from_iter(current.map(|(text, _)| text.as_str())).join("\n")
    }
}
