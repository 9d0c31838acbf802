//! Content at sizes far past the shipped game's, for benchmarks.

use crate::Sandbox;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

const DEPTH: usize = 7;
const TAGS: usize = 40;

impl Sandbox {
    /// The shipped data, with more kinds in chains 7 long, a tenth of them devices, and recipes whose clauses name kinds,
    /// ancestors, tags, groups and metadata.
    pub fn with_generated_content(kinds: usize, recipes: usize) -> Self {
        let sandbox = Self::copy_of_shipped_data();
        let tags: String = (0..TAGS).map(|tag| format!("t{tag} = 'Tag {tag}'\n")).collect();
        sandbox.edit("content/labels.toml", "[tags]\n", &format!("[tags]\n{tags}"));
        sandbox.write("content/items/vault.toml", "parent = 'crate'\nstorage.room = 1000000");
        let mut rng = Pcg64Mcg::new(1);
        let mut kind = move || rng.random_range(0..kinds);
        for index in 0..kinds {
            let family = match (index % DEPTH, index / DEPTH % 10) {
                (0, 0) => {
                    format!(
                        "parent = 'torch'\ndevice.needs = [{{ item = 'k{}', count = 2 }}]",
                        kind()
                    )
                }
                (0, _) => "parent = 'item'".into(),
                _ => format!("parent = 'k{}'", index - 1),
            };
            let (tag, wear) = (kind() % TAGS, index % 100);
            let fields = format!(
                "name = 'Kind {index}'\nweight = 0.1\ntags = ['t{tag}']\ntooltip = ['Line {index}: {{wear}}']\nmeta.wear = {wear}"
            );
            sandbox.write(&format!("content/items/k{index}.toml"), format!("{family}\n{fields}\n"));
        }
        for index in 0..recipes {
            let [made, a, b, c, tag, tool, wear] = [(); 7].map(|()| kind());
            let text = format!(
                "makes = [{{ item = 'k{made}' }}]\nseconds = 2\nuses = [\n{{ item = 'k{a}', count = {} }},\n\
            {{ any = [{{ item = 'k{b}', count = 6 }}, {{ tag = 't{}', count = 2 }}] }},\n\
            {{ item = 'k{c}', with = [{{ meta = 'wear', is = '<', value = {} }}] }},\n]\ntools = [{{ tag = 't{}' }}]\n",
                1 + index % 5,
                tag % TAGS,
                wear % 100,
                tool % TAGS,
            );
            sandbox.write(&format!("content/recipes/r{index}.toml"), text);
        }
        sandbox
    }
}
