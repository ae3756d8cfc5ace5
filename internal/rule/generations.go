package rule

import (
	"fmt"
	"regexp"
	"strconv"
)

// generationsSpellings match the ways to add a number of states to a two-state rule.
// What stands before and after that number together spells the table.
var generationsSpellings = []*regexp.Regexp{
	regexp.MustCompile(`^(MAP.*)/(\d+)()$`),
	regexp.MustCompile(`(?i)^()[gc](\d+)[/_]?([bs].*)$`),                              // g4b2s345
	regexp.MustCompile(`(?i)^([^/_]*[/_][^/_]*)[/_][gc]?(\d+)([a-z]{0,2})$`),          // 345/2/4, B2/S/C3, 345/2/4V
	regexp.MustCompile(`(?i)^([bs].*?)[/_]?g(\d+)([a-z]{0,2})$`),                      // B2S345G4
	regexp.MustCompile(`(?i)^(b[^/_]*s[^/_]*|s[^/_]*b[^/_]*)[/_]c(\d+)([a-z]{0,2})$`), // B2S345/C4
}

// cutGenerations removes the number of states from a rule. It returns "" for a rule that gives none.
func cutGenerations(text string) (table, states string) {
	if isMap(text) {
		return text, "" // Its base64 may happen to end in a slash and digits.
	}
	for _, spelling := range generationsSpellings {
		if parts := spelling.FindStringSubmatch(text); parts != nil {
			return parts[1] + parts[3], parts[2]
		}
	}
	return text, ""
}

// withGenerations returns the Generations rule that has r's table and so many states.
func (r Rule) withGenerations(text string) (Rule, error) {
	states, err := strconv.Atoi(text)
	switch {
	case err != nil || states < PlainStates || states > MaxStates:
		return Rule{}, fmt.Errorf("a Generations rule has %d to %d states, not %s", PlainStates, MaxStates, text)
	case states == PlainStates:
		return r, nil
	case r.Next(0):
		return Rule{}, refusedB0
	}
	r.family, r.dying = Generations, uint8(states-PlainStates)
	return r, nil
}
