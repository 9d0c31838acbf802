//! `editor check`: the audit, once, with no window.

use crate::audit::{Audit, Finding, Job};
use fyrox::engine::executor::Executor;
use rummage::{Project, level::Loader, ui::Hud};
use rummage_sim::content::{Library, Problem};
use std::{path::Path, process::ExitCode};

/// Files are named as from `folder`.
pub fn run(project: &Project, folder: &Path) -> Result<ExitCode, Problem> {
    let mut engine = Executor::new(None);
    project.prepare(&mut engine);
    let hud = Hud::load(project, &engine).err().map(Finding::from);
    let library = Library::read(project.data())?;
    let job = Job {
        library,
        is_library_new: true,
        changed: Default::default(),
        open: Default::default(),
        current: Default::default(),
        may_walk: true,
    };
    let report = Audit::new(project.clone(), Loader::of(&engine), None).run(job);

    let mut status = ExitCode::SUCCESS;
    for Finding { problem, is_note, .. } in hud.iter().chain(&report.findings) {
        let problem = problem.seen_from(folder);
        if *is_note {
            eprintln!("{}", Problem { cause: format!("note: {}", problem.cause), ..problem });
        } else {
            println!("{problem}");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
