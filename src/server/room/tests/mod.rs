mod fuzzing;
mod oracle;
mod play;
mod seeded_fuzzing;
mod simulation;
