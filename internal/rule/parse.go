package rule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// How many states the cells of a file can have. In History and Super rules the
// odd states are alive, and the rest of the number is a mark.
const (
	PlainStates   = 2
	HistoryStates = 7
	SuperStates   = 26
)

// maxSpelling limits the length of a rule. The longest sensible one, with every
// Hensel letter and a grid, has under 200 characters.
const maxSpelling = 1000

// splitSize finds the one place where dropping a blank could change what was meant: T30 20 is not T3020.
var splitSize = regexp.MustCompile(`:.*\d\s+\d`)

// refusal names the family of a rule that no engine runs.
type refusal string

func (r refusal) Error() string { return string(r) + " are not supported" }

const (
	refusedB0         refusal = "Generations and History rules with B0 (birth with no neighbors)"
	refusedRange      refusal = "Larger than Life rules"
	refusedWolfram    refusal = "one-dimensional (Wolfram) rules"
	refusedHexLetters refusal = "hexagonal rules with isotropic letters"
	refusedTriangular refusal = "triangular rules"
	refusedTable      refusal = "it is no known name or spelling (such as B3/S23), and rule tables"
)

// Parse reads any spelling of a rule, with its grid if it has one. A Super
// rule gives its base rule. The error for a rule of a family that no
// engine runs is [ErrUnsupported], and names the family.
func Parse(text string) (Rule, error) {
	r, _, err := ParseStates(text)
	return r, err
}

// ParseStates is [Parse], and also tells how many states a file in that rule
// can hold. It tells that even if the rule is refused.
func ParseStates(text string) (r Rule, states int, err error) {
	if len(text) > maxSpelling {
		return Rule{}, PlainStates, fmt.Errorf("invalid rule %.20q...: it is over %d characters long", text, maxSpelling)
	}
	if splitSize.MatchString(text) {
		return Rule{}, PlainStates, fmt.Errorf("invalid rule %q: a blank splits a number of the grid", text)
	}
	table, grid, _ := strings.Cut(strings.Join(strings.Fields(text), ""), ":")
	table, states = cutMarks(table)
	r, err = parseParts(table, grid)
	if err == nil && states != PlainStates {
		r, err = r.withMarks(states)
	}
	if _, refused := errors.AsType[refusal](err); refused {
		return Rule{}, states, fmt.Errorf("%w %q: %w", ErrUnsupported, text, err)
	}
	if err != nil {
		return Rule{}, states, fmt.Errorf("invalid rule %q: %w", text, err)
	}
	return r, max(states, r.States()), nil
}

// withMarks applies the suffix History or Super, which gives a file so many states.
func (r Rule) withMarks(states int) (Rule, error) {
	switch {
	case r.family == Generations:
		return Rule{}, refusal("Generations rules with History or Super")
	case r.Next(0):
		return Rule{}, refusedB0
	case states == HistoryStates:
		r.family = History
	}
	return r, nil
}

// parseParts reads what stands before and after a rule's colon.
func parseParts(table, grid string) (Rule, error) {
	if table == "" && grid != "" {
		return Rule{}, errors.New("a rule must come before the grid, as in B3/S23:T30,20")
	}
	table, states := cutGenerations(spell(table))
	layouts := twoStateMaps
	if states != "" {
		layouts = generationsMaps
	}
	r, err := parseTable(table, layouts)
	if err == nil && states != "" {
		r, err = r.withGenerations(states)
	}
	if err != nil {
		return Rule{}, err
	}
	r.grid, err = parseGrid(grid)
	return r, err
}

// cutMarks removes the suffix History or Super, and returns how many states it implies.
// The suffix alone is that of Life, as in LifeViewer.
func cutMarks(text string) (base string, states int) {
	if isMap(text) {
		return text, PlainStates // Its base64 may happen to end in Super.
	}
	for _, marks := range []struct {
		suffix string
		states int
	}{{"History", HistoryStates}, {"Super", SuperStates}} {
		if end := len(text) - len(marks.suffix); end >= 0 && strings.EqualFold(text[end:], marks.suffix) {
			return cmp.Or(text[:end], "Life"), marks.states
		}
	}
	return text, PlainStates
}

const decimal = "0123456789"

// parseTable reads a rule without its grid, or says which unsupported family it belongs to.
func parseTable(text string, layouts mapLayouts) (Rule, error) {
	if r, ok := parseMap(text, layouts); ok {
		return r, nil
	}
	lower := strings.ReplaceAll(strings.ToLower(text), "_", "/")
	afterLetter := strings.TrimLeft(lower[min(1, len(lower)):], decimal)
	letterAndNumber := len(afterLetter) < len(lower)-1
	switch {
	case text == "":
		return Rule{}, errors.New("it is empty; Life is B3/S23")
	case strings.HasPrefix(text, "MAP"):
		return Rule{}, errors.New("MAP takes 86, 22 or 6 characters of base64")
	case letterAndNumber && lower[0] == 'r' && strings.IndexAny(afterLetter, ",b") == 0,
		letterAndNumber && lower[0] == 'g' && strings.HasPrefix(afterLetter, "r"),
		strings.Count(lower, ",") == 4 && strings.Trim(lower, decimal+",") == "":
		return Rule{}, refusedRange
	case letterAndNumber && lower[0] == 'w' && afterLetter == "":
		return Rule{}, refusedWolfram
	case !startsWithCounts(lower):
		return Rule{}, refusedTable
	}
	return parseBirthSurvival(lower)
}

// startsWithCounts reports whether text starts like birth/survival notation, and so is no name.
func startsWithCounts(text string) bool {
	rest := strings.TrimLeft(text, "bs")
	return len(text)-len(rest) <= 2 && (rest == "" || rest == "v" || rest == "h" || strings.IndexAny(rest, decimal+"/") == 0)
}

func parseBirthSurvival(text string) (Rule, error) {
	if refused := otherFamily(text); refused != nil {
		return Rule{}, refused
	}
	counted := moore
	for _, set := range countedSets[1:] {
		if rest, ok := strings.CutSuffix(text, strings.ToLower(set.suffix)); ok {
			text = rest
			counted = set.neighbors
			break
		}
	}
	birthList, survivalList, err := splitLists(text)
	if err != nil {
		return Rule{}, err
	}
	birth, err := parseList(birthList, counted)
	if err != nil {
		return Rule{}, err
	}
	survival, err := parseList(survivalList, counted)
	return fromShapes(birth, survival, counted), err
}

// otherFamily refuses the rules that only look like birth/survival ones.
func otherFamily(text string) error {
	_, suffix, triangular := strings.Cut(text, "l")
	switch {
	case strings.HasSuffix(text, "investigator"):
		return refusal("Investigator rules")
	case triangular && len(suffix) <= 1 && strings.Trim(suffix, "evio") == "":
		return refusedTriangular
	case strings.HasSuffix(text, "ht"):
		return refusal("tripod rules")
	case strings.HasSuffix(text, "h") && strings.ContainsAny(text, "omp"):
		return refusedHexLetters
	}
	return nil
}

// splitLists finds the two lists. Unless a letter says otherwise, survival comes first.
func splitLists(text string) (birth, survival string, err error) {
	first, second, slashed := strings.Cut(text, "/")
	if !slashed {
		letter := strings.LastIndexAny(text, "bs")
		if letter < 0 {
			return "", "", errors.New("it needs a B, an S or a slash, as in B3/S23")
		}
		first, second = text[:letter], text[letter:]
	}
	if strings.HasPrefix(first, "b") || strings.HasPrefix(second, "s") {
		first, second = second, first
	}
	birth, survival = strings.TrimPrefix(second, "b"), strings.TrimPrefix(first, "s")
	if strings.ContainsAny(birth+survival, "bs/") {
		return "", "", errors.New("it must have one list for birth and one for survival, as in B3/S23")
	}
	return birth, survival, nil
}

// parseList reads counts of neighbors, each with its Hensel letters.
func parseList(text string, counted int) (s shapes, err error) {
	for text != "" {
		count := int(text[0] - '0')
		if count > 9 {
			return s, errors.New("a list must start with a count of neighbors")
		}
		if most := neighbors(counted); count > most {
			return s, fmt.Errorf("neighbor count %d, but a cell has %d neighbors", count, most)
		}
		end := 1 + strings.IndexAny(text[1:]+"0", decimal)
		if end > 1 && counted != moore {
			return s, errors.New("a V or H rule takes no letters")
		}
		set, err := parseLetters(text[1:end], count)
		if err != nil {
			return s, err
		}
		s[count] |= set
		text = text[end:]
	}
	return s, nil
}

func parseLetters(text string, count int) (set uint16, err error) {
	if text == "-" {
		return 0, fmt.Errorf("no letters follow %d-", count)
	}
	listed, minus := strings.CutPrefix(text, "-")
	for _, letter := range listed {
		place := strings.IndexRune(letters[count], letter)
		if place < 0 {
			return 0, fmt.Errorf("neighbor count %d has no letter %q", count, letter)
		}
		set |= 1 << place
	}
	if minus || listed == "" {
		set ^= allShapes(count)
	}
	return set, nil
}
