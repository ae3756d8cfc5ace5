package rule

import (
	"encoding/base64"
	"strings"
)

// A MAP rule is its table in base64, one bit for each neighborhood. mapLayouts lists
// its three forms, shortest first: von Neumann, hexagonal and Moore. Each gives the
// cells that make up an index into the table, from the highest bit.
var mapLayouts = [...][]int{
	{N, W, Center, E, S},
	{S, SE, W, Center, E, NW, N},
	{NW, N, NE, W, Center, E, SW, S, SE},
}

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
func parseMap(text string) (Rule, bool) {
	if len(text) < len("MAP") || !strings.EqualFold(text[:len("MAP")], "MAP") {
		return Rule{}, false
	}
	table, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(text[len("MAP"):], "=="))
	for _, layout := range mapLayouts {
		if err == nil && 8*len(table) == 1<<len(layout) {
			return fromMap(layout, table), true
		}
	}
	return Rule{}, false
}

// mapString returns the shortest MAP spelling.
func (r Rule) mapString() string {
	var table []byte
	for _, layout := range mapLayouts {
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
