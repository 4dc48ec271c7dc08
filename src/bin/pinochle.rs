fn main() -> std::process::ExitCode {
    pinochle::run_program()
}
