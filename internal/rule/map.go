package rule

import (
	"encoding/base64"
	"strings"
)

// A MAP rule is its table in base64, one bit for each neighborhood. mapLayouts lists
// its three forms, shortest first: von Neumann, hexagonal and Moore. Each gives the
// cells that make up an index into the table, from the highest bit.
type mapLayouts [3][]int

// Golly's algorithms disagree on the hexagonal form. The two-state ones take its rows from
// the bottom, and Generations from the top. Following each keeps Golly's files running as they do there.
var (
	twoStateMaps = mapLayouts{
		{N, W, Center, E, S},
		{S, SE, W, Center, E, NW, N},
		{NW, N, NE, W, Center, E, SW, S, SE},
	}
	generationsMaps = mapLayouts{twoStateMaps[0], {NW, N, W, Center, E, S, SE}, twoStateMaps[2]}
)

func mapEntry(layout []int, neighborhood int) (entry int) {
	for _, cell := range layout {
		entry = entry<<1 | neighborhood/cell&1
	}
	return entry
}

func fromMap(layout []int, table []byte) Rule {
	return New(func(n int) bool {
		entry := mapEntry(layout, n)
		return table[entry/8]<<(entry%8)&0x80 != 0
	})
}

// parseMap reads a whole MAP rule, if text is one.
func parseMap(text string, layouts mapLayouts) (Rule, bool) {
	if len(text) < len("MAP") || !strings.EqualFold(text[:len("MAP")], "MAP") {
		return Rule{}, false
	}
	table, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(text[len("MAP"):], "=="))
	for _, layout := range layouts {
		if err == nil && 8*len(table) == 1<<len(layout) {
			return fromMap(layout, table), true
		}
	}
	return Rule{}, false
}

// isMap reports whether text is a whole MAP rule.
func isMap(text string) bool {
	_, ok := parseMap(text, twoStateMaps)
	return ok
}

// mapString returns the shortest MAP spelling.
func (r Rule) mapString(layouts mapLayouts) string {
	var table []byte
	for _, layout := range layouts {
		table = make([]byte, 1<<len(layout)/8)
		for n := range Neighborhoods {
			if r.Next(n) {
				entry := mapEntry(layout, n)
				table[entry/8] |= 0x80 >> (entry % 8)
			}
		}
		if fromMap(layout, table) == r.OnPlane() {
			break
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}
