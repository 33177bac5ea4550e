//! The `ladya` binary.

fn main() -> std::process::ExitCode {
    ladya::main()
}
