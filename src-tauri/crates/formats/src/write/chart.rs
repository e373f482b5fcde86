//! Counts over time as SVG: bars for one series, directly labelled lines for several.

use std::fmt;

use super::escape::escaped;

const WIDTH: f64 = 860.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 56.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = HEIGHT - 32.0;
const LEGEND_WIDTH: f64 = 160.0;
const COLOURS: [&str; 6] = ["#2158c9", "#9c4310", "#0b6a5f", "#a02c63", "#6b3cb5", "#474e59"];

/// A name's count in each period.
pub struct Series {
    pub name: String,
    pub counts: Vec<u32>,
}

/// It is displayed as an SVG image.
pub struct Chart {
    pub title: String,
    /// Each period's label, and whether posts seem to be missing from it.
    pub periods: Vec<(String, bool)>,
    pub series: Vec<Series>,
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let right = WIDTH - if self.series.len() > 1 { LEGEND_WIDTH } else { 40.0 };
        let step = (right - LEFT) / self.periods.len().max(1) as f64;
        let peak =
            self.series.iter().flat_map(|series| &series.counts).copied().max().unwrap_or(0).max(1);
        let x = |period: usize| LEFT + step * (period as f64 + 0.5);
        let y = |count: u32| BOTTOM - (BOTTOM - TOP) * f64::from(count) / f64::from(peak);
        let title = escaped(&self.title);
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#474e59">
<title>{title}</title><rect width="100%" height="100%" fill="#fff"/><text x="8" y="20" font-size="14" font-weight="600" fill="#191c21">{title}</text>"##
        )?;
        for count in [0, peak / 2, peak] {
            let y = y(count);
            writeln!(
                f,
                r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e1e4e8"/><text x="{}" y="{:.1}" text-anchor="end">{count}</text>"##,
                LEFT - 6.0,
                y + 4.0
            )?;
        }
        let longest = self.periods.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let labelled_every = ((8.0 * longest as f64 / step).ceil() as usize).max(1);
        for (at, (label, is_gap)) in self.periods.iter().enumerate() {
            if *is_gap {
                writeln!(
                    f,
                    r##"<rect x="{:.1}" y="{TOP}" width="{step:.1}" height="{}" fill="#fdf3df"><title>Possible gap</title></rect>"##,
                    x(at) - step / 2.0,
                    BOTTOM - TOP
                )?;
            }
            if at % labelled_every == 0 {
                writeln!(
                    f,
                    r#"<text x="{:.1}" y="{}" text-anchor="middle">{}</text>"#,
                    x(at),
                    BOTTOM + 18.0,
                    escaped(label)
                )?;
            }
        }
        if let [only] = self.series.as_slice() {
            let width = (0.8 * step).min(60.0);
            for (at, &count) in only.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                writeln!(
                    f,
                    r#"<rect x="{:.1}" y="{:.1}" width="{width:.2}" height="{:.1}" fill="{}"/>"#,
                    x(at) - width / 2.0,
                    y(count),
                    BOTTOM - y(count),
                    COLOURS[0]
                )?;
            }
        } else {
            let mut lines: Vec<_> = self.series.iter().zip(COLOURS.iter().cycle()).collect();
            lines.sort_by_key(|(series, _)| series.counts.last());
            let mut label_y = BOTTOM + 14.0;
            for (series, colour) in lines {
                let points: Vec<_> = series
                    .counts
                    .iter()
                    .enumerate()
                    .map(|(at, &count)| format!("{:.1},{:.1}", x(at), y(count)))
                    .collect();
                label_y = y(series.counts.last().copied().unwrap_or(0)).min(label_y - 14.0);
                writeln!(
                    f,
                    r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
                    points.join(" ")
                )?;
                writeln!(
                    f,
                    r#"<text x="{}" y="{label_y:.1}" fill="{colour}">{}</text>"#,
                    right + 6.0,
                    escaped(&format!("{:.24}", series.name))
                )?;
            }
        }
        writeln!(f, "</svg>")
    }
}
