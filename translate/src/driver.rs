//! The command line of `opforge-translate`, for any set of dialects.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use opforge::Module;
use opforge::definition::DialectInfo;
use opforge::driver::{Failure, InputOutput, parse_arguments};

use crate::Builders;
use crate::export::{self, translate};
use crate::llvm::{self, Optimization, exit_on_fatal_error};
use crate::native::{self, Target};

/// Below this many ops, running LLVM's verifier beside its printer costs more than it saves.
const MIN_OPS_TO_OVERLAP: usize = 10_000;

const EXAMPLES: &str = "Examples of arguments:
  in.mlir -o out.ll                 Translate to LLVM IR
  --emit=obj -O2 in.mlir -o out.o   Compile for this machine
  --run in.mlir -- one two          Run `main` with two arguments
  --import-llvm in.bc -o out.mlir   Translate from LLVM bitcode";

/// Translates MLIR's LLVM dialect to LLVM IR, compiles it, or runs it.
#[derive(clap::Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    files: InputOutput,

    /// Translate from MLIR to LLVM IR, which is the default
    #[arg(long)]
    mlir_to_llvmir: bool,

    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "ll")]
    emit: Format,

    /// How much to optimize for the host
    #[arg(short = 'O', value_name = "LEVEL", default_value = "0", value_parser = level_parser())]
    level: Optimization,

    /// Run the function `main`, and exit with its status
    #[arg(long, conflicts_with_all = ["emit", "output", "split_input_file"])]
    run: bool,

    /// The arguments of the program that is run
    #[arg(last = true, requires = "run", value_name = "ARGUMENTS")]
    program_arguments: Vec<OsString>,

    #[command(flatten)]
    import: crate::import::Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// LLVM IR as text
    #[value(name = "ll")]
    Text,
    /// LLVM IR as bitcode
    #[value(name = "bc")]
    Bitcode,
    /// An object file for the host
    #[value(name = "obj")]
    Object,
}

fn level_parser() -> impl TypedValueParser<Value = Optimization> {
    PossibleValuesParser::new(["0", "1", "2", "3"]).map(|level| match &*level {
        "0" => Optimization::None,
        "1" => Optimization::Less,
        "2" => Optimization::Default,
        _ => Optimization::Aggressive,
    })
}

/// Runs the program on the process's arguments. It reads `dialects`, and translates the LLVM
/// dialect and the ops that `builders` has.
///
/// What LLVM allocates is not freed, since that takes a good part of the time to build it and
/// the process is about to end.
pub fn main(dialects: &[&'static DialectInfo], builders: &Builders) -> ExitCode {
    let arguments = parse_arguments::<Arguments>();
    if arguments.import.import_llvm {
        return arguments.import.run(&arguments.files, dialects);
    }
    if let Some(mistake) = arguments.unsuitable_output() {
        eprintln!("error: {mistake}");
        return ExitCode::FAILURE;
    }
    let mut program_status = None;
    let status = arguments.files.run(dialects, |ir, output| {
        let context = Box::leak(Box::new(llvm::Context::create()));
        if !arguments.run {
            return arguments.write(ir, context, builders, output);
        }
        let target = exit_on_fatal_error(|| Target::settle(ir, arguments.level))?;
        let standby = target.stand_by(ir, builders);
        let module = translate(ir, context, builders)?;
        let program = exit_on_fatal_error(|| target.load(ir, module))?;
        drop(standby);
        let name = arguments.files.input.as_os_str();
        let rest = arguments.program_arguments.iter().map(OsString::as_os_str);
        program_status = Some(program.run([name].into_iter().chain(rest))?);
        Ok(())
    });
    if let Some(program_status) = program_status.filter(|_| status == ExitCode::SUCCESS) {
        // The program may have left exit handlers with the C library, which a quick exit skips.
        std::process::exit(program_status);
    }
    status
}

impl Arguments {
    fn unsuitable_output(&self) -> Option<&'static str> {
        if self.emit == Format::Text {
            None
        } else if self.files.split_input_file.is_some() {
            Some("a binary file holds one module, so it cannot be made with --split-input-file")
        } else if self.files.output == Path::new("-") && std::io::stdout().is_terminal() {
            Some("binary output would garble the terminal: name a file with -o")
        } else {
            None
        }
    }

    fn write(
        &self,
        ir: &mut Module,
        context: &llvm::Context,
        builders: &Builders,
        output: &mut dyn Write,
    ) -> Result<(), Failure> {
        // Plain translation knows no target, so that it gives what `mlir-translate` does.
        let needs_target = self.emit == Format::Object || self.level != Optimization::None;
        let target = needs_target.then(|| exit_on_fatal_error(|| Target::settle(ir, self.level)));
        let target = target.transpose()?;
        let ir = &*ir;
        let _standby = target.as_ref().map(|target| target.stand_by(ir, builders));
        let files = &self.files;
        let module = files.phase("build LLVM IR", || export::build(ir, context, builders))?;
        let module = ManuallyDrop::new(module);
        let is_plain_text = target.is_none() && self.emit == Format::Text;
        if is_plain_text
            && ir.allow_threads
            && ir.op_capacity() >= MIN_OPS_TO_OVERLAP
            && files.phase("verify and print LLVM IR", || {
                module.write_text_if_valid(output)
            })?
        {
            return Ok(());
        }
        files.phase("verify LLVM IR", || export::check(ir, builders, &module))?;
        match target {
            Some(target) if self.emit == Format::Object => {
                let compile = || target.object(ir, ManuallyDrop::into_inner(module));
                let object = files.phase("compile", || exit_on_fatal_error(compile))?;
                return Ok(output.write_all(&object)?);
            }
            Some(target) => files.phase("optimize", || {
                exit_on_fatal_error(|| target.optimize(ir, &module))
            })?,
            None => {}
        }
        files.phase("print LLVM IR", || match self.emit {
            Format::Bitcode => Ok(output.write_all(&native::bitcode(ir, &module)?)?),
            _ => Ok(module.write_text(output)?),
        })
    }
}
