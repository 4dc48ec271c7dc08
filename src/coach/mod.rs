//! Advice and review, on top of the bots. Pure, and without words: callers say its findings in their own.
