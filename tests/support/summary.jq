# Counts the tests in Meson's testlog.json files, given with --slurp. A suite that crashed, timed out
# or broke off with no failing line of its own counts as one failure.
def count(pattern): [(.stdout // "") | split("\n")[] | select(test(pattern; "i"))] | length;
map(count("^ok.*# SKIP") as $skipped | {
    $skipped,
    passed: (count("^ok\\b") - $skipped),
    failed: ([count("^not ok\\b"), if .result == "OK" or .result == "SKIP" then 0 else 1 end] | max)
})
| (map(.skipped) | add // 0 | select(. > 0) | "\(.) skipped"),
  "\(map(.passed) | add // 0) passed, \(map(.failed) | add // 1) failed"
