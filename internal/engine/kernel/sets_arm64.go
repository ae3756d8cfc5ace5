//go:build !purego

package kernel

// Every arm64 CPU has NEON.
var instructionSets = []*instructionSet{
	{
		name: "neon", available: true,
		life: lifeNEON, totalistic: totalisticNEON, table: tableNEON,
		duplicate: duplicateNEON, gather: gatherNEON, scatter: scatterNEON, join: joinGo, cut: cutGo,
		age: ageNEON, remember: rememberNEON,
	},
	&portable,
}
