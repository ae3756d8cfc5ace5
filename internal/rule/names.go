package rule

import "strings"

// names lists well-known rules by the letters and digits of their names. Those
// that no engine runs are here so that the refusal can give their family.
var names = [...]struct{ name, spelling string }{
	{"life", "B3/S23"},
	{"conway", "B3/S23"},
	{"conwaylife", "B3/S23"},
	{"conwayslife", "B3/S23"},
	{"conwaysgameoflife", "B3/S23"},
	{"gameoflife", "B3/S23"},

	{"2x2", "B36/S125"},
	{"34life", "B34/S34"},
	{"amoeba", "B357/S1358"},
	{"anneal", "B4678/S35678"},
	{"assimilation", "B345/S4567"},
	{"bacteria", "B34/S456"},
	{"coagulations", "B378/S235678"},
	{"coral", "B3/S45678"},
	{"dayandnight", "B3678/S34678"},
	{"daynight", "B3678/S34678"},
	{"diamoeba", "B35678/S5678"},
	{"dotlife", "B3/S023"},
	{"drighlife", "B367/S23"},
	{"drylife", "B37/S23"},
	{"eightlife", "B3/S238"},
	{"flakes", "B3/S012345678"},
	{"flock", "B3/S12"},
	{"fredkin", "B1357/S02468"},
	{"gems", "B3457/S4568"},
	{"geology", "B3578/S24678"},
	{"gnarl", "B1/S1"},
	{"highlife", "B36/S23"},
	{"holstein", "B35678/S4678"},
	{"honeylife", "B38/S238"},
	{"iceballs", "B25678/S5678"},
	{"justfriends", "B2-a/S12"},
	{"leaplife", "B2n3/S23-q"},
	{"lifewithoutdeath", "B3/S012345678"},
	{"livefreeordie", "B2/S0"},
	{"longlife", "B345/S5"},
	{"lowdeath", "B368/S238"},
	{"lowlife", "B3/S13"},
	{"maze", "B3/S12345"},
	{"mazectric", "B3/S1234"},
	{"morley", "B368/S245"},
	{"move", "B368/S245"},
	{"pedestrianlife", "B38/S23"},
	{"pseudolife", "B357/S238"},
	{"replicator", "B1357/S1357"},
	{"seeds", "B2/S"},
	{"serviettes", "B234/S"},
	{"stains", "B3678/S235678"},
	{"tlife", "B3/S2-i34q"},
	{"vote", "B5678/S45678"},
	{"walledcities", "B45678/S2345"},

	{"antilife", "B0123478/S01234678"},
	{"inverselife", "B0123478/S34678"},

	{"banners", "2367/3457/5"},
	{"bloomerang", "234/34678/24"},
	{"brain", "/2/3"},
	{"briansbrain", "/2/3"},
	{"caterpillars", "124567/378/4"},
	{"cooties", "23/2/8"},
	{"fireworks", "2/13/21"},
	{"frogs", "12/34/3"},
	{"lava", "12345/45678/8"},
	{"lines", "012345/458/3"},
	{"starwars", "345/2/4"},
	{"sticks", "3456/2/6"},
	{"transers", "345/26/5"},
	{"xtasy", "1456/2356/16"},

	{"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
	{"boscosrule", "R5,C0,M1,S34..58,B34..45,NM"},
}

// spell returns the spelling of the rule that text names, or else text. Case
// and punctuation between the words do not matter. At either end punctuation makes
// another name: LifeViewer's Conway-- is not Conway.
func spell(text string) string {
	const punctuation = "&'’-_"
	if strings.Trim(text, punctuation) != text {
		return text
	}
	key := strings.Map(func(c rune) rune {
		if strings.ContainsRune(punctuation, c) {
			return -1
		}
		return c
	}, strings.ToLower(text))
	for _, known := range names {
		if known.name == key {
			return known.spelling
		}
	}
	return text
}
