//! Checking and timing 6502 code against the reference stepper.
//!
//! A [`Session`] is one of the shipped programs, booted from its disc. It is one kind of
//! [`Stepper`], and the suites, the failure reports and the benchmarks know only that trait.

pub mod bench;
mod case;
mod coverage;
mod failure;
mod kernel;
pub mod mutation;
pub mod parallel;
mod plans;
mod profile;
mod report;
mod runner;
mod session;
mod sites;
mod sleep;
mod smoke;
mod squeeze;
mod stepper;
mod suites;
mod symbols;

pub use case::{Case, Failure, Problem, Run, check};
pub use coverage::Coverage;
pub use failure::{Diagnosis, crowd, describe, diagnose};
pub use kernel::Kernel;
pub use plans::{plans_for, repeats_a_kernel};
pub use profile::{Entry as ProfileEntry, Profiler};
pub use report::{FailureReport, ProgramReport, Report};
pub use runner::{Plan, Tally, run_plans};
pub use session::{Ending, Script, Session, SessionError, Setup, Target, landmarks};
pub use sites::Site;
pub use smoke::{Image, smoke_test};
pub use stepper::{Census, GENERATION_LIMIT, Generation, Stepper, World};
pub use suites::{Effort, Random, Suite, suites};
pub use symbols::Symbols;
