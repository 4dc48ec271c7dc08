mod fuzzing;
mod oracle;
mod play;
mod scenario;
mod seats;
mod seeded_fuzzing;
mod simulation;
