//! The `maplint render` command.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use maplint_formats::scene::SceneDetail;
use maplint_render::{AnnotatedImage, PngError, RouteOverlay, encode_png, encode_svg};
use maplint_rules::{Phase, Severity, analyze, lint_with_analysis};

use super::inputs::{ConfigOptions, LoadedMap};
use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map
    file: PathBuf,
    /// The image to write; its name ends in .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The longer side of the map, in pixels
    #[arg(long, value_name = "PIXELS", default_value_t = 1600, value_parser = clap::value_parser!(u32).range(64..=8192))]
    size: u32,
    /// Omit the title, the legend and the list of findings
    #[arg(long)]
    no_legend: bool,
    /// Do not mark errors and warnings
    #[arg(long)]
    no_findings: bool,
    /// Draw each team's routes to the objectives, and the area that it reaches first
    #[arg(long)]
    routes: bool,
    #[command(flatten)]
    config: ConfigOptions,
}

/// Runs `maplint render`.
pub fn run_render(arguments: &Arguments) -> Result<()> {
    let Arguments { file, output, .. } = arguments;
    let is_png = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => true,
        Some("svg") => false,
        _ => bail!("{}: the --output path must end in .svg or .png", output.display()),
    };
    let LoadedMap { document, settings } = arguments.config.load_map(file)?;
    let format_path = || file.display().to_string();
    let analysis = analyze(&document, &settings, SceneDetail::Rendering).with_context(format_path)?;
    let mut findings = Vec::new();
    if !arguments.no_findings {
        let phases = [Phase::Quick, Phase::Geometry];
        findings = lint_with_analysis(&document, &settings, &phases, &analysis).with_context(format_path)?;
        findings.retain(|finding| finding.severity > Severity::Info);
    }
    let Ok(routes) = arguments.routes.then(|| RouteOverlay::new(&analysis)).transpose() else {
        bail!("{}: the map's geometry exceeds the work budget for routes; omit --routes", file.display());
    };
    let image = AnnotatedImage {
        scene: analysis.scene(),
        routes: routes.as_ref(),
        text: document.text(),
        findings: &findings,
        file_name: &file.file_name().unwrap_or_default().to_string_lossy(),
        size_px: arguments.size,
        has_caption: !arguments.no_legend,
    };
    let canvas = image.lay_out();
    let bytes = if is_png {
        match encode_png(&canvas) {
            Err(error @ PngError::CostLimit { .. }) => {
                bail!("{}: {error}; draw it as SVG, with an --output path ending in .svg", file.display())
            }
            result => result.with_context(format_path)?,
        }
    } else {
        encode_svg(&canvas).into_bytes()
    };
    files::write_file(output, &bytes).with_context(|| format!("{}: cannot write the image", output.display()))
}
