# Reads CTest's log, and lists the tests that Qt Test skipped, by reason. CTest itself counts only whole suites.

/^[0-9]+\/[0-9]+ Test: / { suite = $3 }

# SKIP   : Class::test(row) reason
/^SKIP +: / {
    opening = index($0, "(")
    closing = index($0, ") ")
    name = substr($0, 1, opening - 1)
    sub(/.*::/, "", name)
    row = substr($0, opening + 1, closing - opening - 1)
    reason = substr($0, closing + 2)
    test = suite " " name

    if (!(reason in counts))
        reasons[++reasonCount] = reason
    if ((reason, test) in rows) {
        rows[reason, test] = rows[reason, test] ", " row
    } else {
        rows[reason, test] = row
        tests[reason, ++testCounts[reason]] = test
    }
    ++counts[reason]
    ++total
}

END {
    printf "\nTests skipped: %d\n", total
    for (r = 1; r <= reasonCount; ++r) {
        reason = reasons[r]
        printf "  %s (%d)\n", reason, counts[reason]
        for (t = 1; t <= testCounts[reason]; ++t) {
            test = tests[reason, t]
            printf "    %s%s\n", test, rows[reason, test] == "" ? "" : " (" rows[reason, test] ")"
        }
    }
}
