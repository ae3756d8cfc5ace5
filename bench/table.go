package main

import (
	"fmt"
	"strings"
	"time"
)

// table prints as Markdown.
type table struct {
	text strings.Builder
}

func newTable(headings ...any) *table {
	t := new(table)
	t.row(headings...)
	t.text.WriteString("|---" + strings.Repeat("|--:", len(headings)-1) + "|\n")
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		if d, ok := cell.(time.Duration); ok {
			cell = duration(d)
		}
		fmt.Fprintf(&t.text, "| %v ", cell)
	}
	t.text.WriteString("|\n")
}

func (t *table) String() string { return t.text.String() }

func duration(d time.Duration) string {
	size, unit := float64(d), "ns"
	for _, larger := range []string{"µs", "ms", "s"} {
		if size >= 999.5 {
			size, unit = size/1000, larger
		}
	}
	return fmt.Sprintf("%.3g %s", size, unit)
}

// ratio says how many times as long a takes as b.
func ratio(a, b time.Duration) string { return times(a.Seconds() / b.Seconds()) }

func times(factor float64) string {
	if factor >= 99.5 {
		return fmt.Sprintf("%.0f×", factor)
	}
	return fmt.Sprintf("%.1f×", factor)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "?"
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
