# From `cargo metadata`, one line for each third-party crate that the game is built from:
# name, version, licence, authors, repository and folder, with tabs between.

(.resolve.nodes | INDEX(.id)) as $nodes
| def imports: $nodes[.].deps[] | select(any(.dep_kinds[]; .kind == null)) | .pkg;
  def closure: (. + map(imports) | unique) as $wider | if $wider == . then . else $wider | closure end;
  ([.resolve.root] | closure | INDEX(.)) as $used
| .packages
| map(select(.source != null and $used[.id] != null))
| sort_by(.name, .version)[]
| [
    .name,
    .version,
    .license // "see below",
    (.authors | map(sub(" *<.*"; "")) | join(", ") | if . == "" then "not named" else . end),
    .repository // "not named",
    (.manifest_path | gsub("\\\\"; "/") | rtrimstr("/Cargo.toml"))
  ]
| join("\t")
