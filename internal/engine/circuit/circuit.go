// Package circuit turns a rule into logic gates, and those into machine code for AVX2. A gate
// works on 256 cells at once. Most rules need 30 to 60 gates and the most irregular up to 130,
// where looking the same cells up in a table takes as long as 190.
//
// The steps are:
//
//	features.go  fixed gates that count a cell's neighbors and recognize small shapes among them
//	search.go    finds gates that compute the rule from those features
//	network.go   holds the gates, and drops the ones that the result does not need
//	x86.go       gives the gates registers, and encodes them
//	code_*.go    puts the code where the CPU may run it
//
// The search is exact: it looks at one neighborhood of each kind that the features tell apart, and
// only after checking that the rule treats all of a kind alike. Its estimates affect only the size.
// The code has no jump, call or address in it. It depends on the rule's table alone.
package circuit

import (
	"slices"

	"github.com/boundless-life/life/internal/rule"
)

// gatesPerBit has the estimates that the search is run with. None is the best for all rules.
var gatesPerBit = [...]float64{1, 2, 4}

// find returns gates, of which the last computes the rule. It returns nil for a table with B0,
// and for one that the features cannot express. They can express any isotropic rule, and any
// count of six or four neighbors.
func find(r rule.Rule) (gates []gate) {
	if r.Next(0) {
		return nil
	}
	n := newNetwork()
	features := n.addFeatures(r.Neighbors())
	inputValues, table, ok := casesOf(r, n, features)
	if !ok {
		return nil
	}
	for _, estimate := range gatesPerBit {
		s := search{network: n, values: slices.Clone(inputValues), gatesPerBit: estimate, pool: slices.Clone(features)}
		// The output is not inverted, since it and every gate are false for the empty neighborhood.
		if found := n.keep(s.build(table).gate()); gates == nil || len(found) < len(gates) {
			gates = found
		}
	}
	return gates
}

// casesOf picks the first neighborhood of each kind. It returns the cases in which each input
// is true, and the rule's table. It fails if two neighborhoods of one kind have different outcomes.
func casesOf(r rule.Rule, n *network, features []signal) (values []cases, table goal, ok bool) {
	values = make([]cases, 1+inputs)
	outcomes := map[uint64]bool{} // by kind, which has a bit for each feature
	var gates []uint64
	for neighborhood := range rule.Neighborhoods {
		if neighborhood%64 == 0 {
			gates = evaluate(n.gates, neighborhood)
		}
		var kind uint64
		for _, f := range features {
			kind = kind<<1 | gates[f.gate()]>>(neighborhood%64)&1
		}
		lives := r.Next(neighborhood)
		if earlier, seen := outcomes[kind]; seen {
			if earlier != lives {
				return nil, goal{}, false
			}
			continue
		}
		this := len(outcomes)
		outcomes[kind] = lives
		if lives {
			table.on.add(this)
		} else {
			table.off.add(this)
		}
		for bit := range inputs {
			if neighborhood>>bit&1 != 0 {
				values[1+bit].add(this)
			}
		}
	}
	return values, table, true
}
