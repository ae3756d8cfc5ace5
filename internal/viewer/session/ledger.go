package session

import "github.com/boundless-life/life/internal/pattern"

// entryBytes is what the ledger's own map spends on a node.
const entryBytes = 32

// ledger counts the memory that a set of patterns holds. A node that several
// share counts once, so an edit costs only the path to the cells it changed,
// in memory and in the time to count it.
type ledger struct {
	holders map[*pattern.Node]int32
	bytes   int64
}

func (l *ledger) hold(patterns ...pattern.Pattern)    { l.changeAll(patterns, +1) }
func (l *ledger) release(patterns ...pattern.Pattern) { l.changeAll(patterns, -1) }

func (l *ledger) changeAll(patterns []pattern.Pattern, by int32) {
	if l.holders == nil {
		l.holders = map[*pattern.Node]int32{}
	}
	for _, p := range patterns {
		root, _, _ := p.Tree()
		l.change(root, by)
		l.bytes += int64(by) * textBytes(p)
	}
}

// change goes on to the children only for a node's first holder and its last.
func (l *ledger) change(n *pattern.Node, by int32) {
	if n == nil {
		return
	}
	before := l.holders[n]
	if before+by == 0 {
		delete(l.holders, n)
	} else {
		l.holders[n] = before + by
		if before != 0 {
			return
		}
	}
	if n.Level == pattern.LeafLevel {
		l.bytes += int64(by) * (pattern.LeafBytes + entryBytes)
		return
	}
	l.bytes += int64(by) * (pattern.BranchBytes + entryBytes)
	for _, child := range n.Children {
		l.change(child, by)
	}
}

func textBytes(p pattern.Pattern) int64 {
	total := len(p.Name())
	for _, comment := range p.Comments() {
		total += len(comment)
	}
	return int64(total)
}
