//! A drawing as SVG.

use std::fmt::{self, Display, Formatter};

use tiny_skia::{ColorU8, Path, PathSegment};

use super::lettering::CAP_HEIGHT;
use super::{Drawing, Figure, Fonts, Paint, Text, Xy};
use crate::text::printable;

const FONT_FAMILY: &str = "'DejaVu Sans Condensed', 'Helvetica Neue', Arial, sans-serif";

impl Drawing {
    pub(crate) fn svg(&self) -> impl Display {
        fmt::from_fn(|to| {
            let (width, height, fonts) = (self.size.width, self.size.height, Fonts::built_in());
            writeln!(
                to,
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">"#
            )?;
            for (id, shape) in self.shapes.iter().enumerate() {
                let paint = define(to, &shape.paint, id)?;
                write_figure(to, &shape.figure, paint, &fonts)?;
            }
            writeln!(to, "</svg>")
        })
    }
}

/// Writes the definition that a gradient needs, if any, and returns the paint's name and opacity.
fn define(to: &mut Formatter, paint: &Paint, id: usize) -> Result<(String, f32), fmt::Error> {
    let (Xy { x, y }, radius, stops) = match *paint {
        Paint::Flat(colour) => return Ok(name_and_opacity(colour)),
        Paint::Glow {
            centre,
            radius,
            stops,
        } => (centre, radius, stops),
    };
    write!(
        to,
        r#"<radialGradient id="g{id}" gradientUnits="userSpaceOnUse" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}">"#
    )?;
    for (offset, colour) in stops {
        let (name, opacity) = name_and_opacity(colour);
        write!(
            to,
            r#"<stop offset="{offset}" stop-color="{name}" stop-opacity="{opacity:.2}"/>"#
        )?;
    }
    writeln!(to, "</radialGradient>")?;
    Ok((format!("url(#g{id})"), 1.0))
}

fn name_and_opacity(colour: ColorU8) -> (String, f32) {
    let (red, green, blue) = (colour.red(), colour.green(), colour.blue());
    (
        format!("#{red:02x}{green:02x}{blue:02x}"),
        f32::from(colour.alpha()) / 255.0,
    )
}

fn write_figure(
    to: &mut Formatter,
    figure: &Figure,
    (paint, opacity): (String, f32),
    fonts: &Fonts,
) -> fmt::Result {
    let fill = format!(r#"fill="{paint}" fill-opacity="{opacity:.2}""#);
    match figure {
        Figure::Disc {
            centre: Xy { x, y },
            radius,
        } => {
            writeln!(
                to,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {fill}/>"#
            )
        }
        Figure::Area(path) => writeln!(to, r#"<path d="{}" {fill}/>"#, data(path)),
        Figure::Stroke { path, width } => writeln!(
            to,
            r#"<path d="{}" fill="none" stroke="{paint}" stroke-opacity="{opacity:.2}" stroke-width="{width:.1}"/>"#,
            data(path)
        ),
        Figure::Label(label) => fonts.outline(label).map_or(Ok(()), |outline| {
            let (text, data) = (escaped(&label.text), data(&outline));
            writeln!(to, r#"<path aria-label="{text}" d="{data}" {fill}/>"#)
        }),
        Figure::Caption(Text { text, centre, size }) => writeln!(
            to,
            r#"<text x="{:.1}" y="{:.1}" text-anchor="middle" font-family="{FONT_FAMILY}" font-weight="bold" font-size="{size:.1}" {fill}>{}</text>"#,
            centre.x,
            centre.y + CAP_HEIGHT * size / 2.0,
            escaped(text)
        ),
    }
}

fn data(path: &Path) -> String {
    let command = |letter: char, points: &[Xy]| {
        let numbers = points.iter().map(|Xy { x, y }| format!("{x:.1} {y:.1} "));
        format!("{letter}{}", numbers.collect::<String>().trim_end())
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(end) => command('M', &[end]),
        PathSegment::LineTo(end) => command('L', &[end]),
        PathSegment::QuadTo(control, end) => command('Q', &[control, end]),
        PathSegment::CubicTo(first, second, end) => command('C', &[first, second, end]),
        PathSegment::Close => command('Z', &[]),
    };
    path.segments().map(segment).collect()
}

/// Escapes text for XML, which has no way to write control characters, U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
