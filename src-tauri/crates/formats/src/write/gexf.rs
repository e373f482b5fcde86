//! A graph of entities in GEXF 1.3, which Gephi opens.

use std::io::{self, Write};

use super::escape::escaped;

/// An entity in a graph.
pub struct Node {
    pub name: String,
    pub entity_type: &'static str,
    pub posts: u32,
}

/// Between two nodes, by their places in the list.
pub struct Edge {
    pub ends: (usize, usize),
    pub weight: f64,
}

/// Writes an undirected graph.
pub fn write_gexf(
    mut file: impl Write,
    description: &str,
    nodes: &[Node],
    edges: &[Edge],
) -> io::Result<()> {
    writeln!(
        file,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" version="1.3">
<meta><creator>TwiNER</creator><description>{}</description></meta>
<graph defaultedgetype="undirected">
<attributes class="node"><attribute id="0" title="type" type="string"/><attribute id="1" title="posts" type="integer"/></attributes>
<nodes>"#,
        escaped(description)
    )?;
    for (id, Node { name, entity_type, posts }) in nodes.iter().enumerate() {
        let values = format!(
            r#"<attvalue for="0" value="{entity_type}"/><attvalue for="1" value="{posts}"/>"#
        );
        writeln!(
            file,
            r#"<node id="{id}" label="{}"><attvalues>{values}</attvalues></node>"#,
            escaped(name)
        )?;
    }
    writeln!(file, "</nodes>\n<edges>")?;
    for (id, Edge { ends: (source, target), weight }) in edges.iter().enumerate() {
        writeln!(
            file,
            r#"<edge id="{id}" source="{source}" target="{target}" weight="{weight}"/>"#
        )?;
    }
    writeln!(file, "</edges>\n</graph>\n</gexf>")
}
