package life

import (
	"errors"

	"github.com/boundless-life/life/internal/analysis/catalog"
)

// ErrUnknownName is a name that no built-in pattern has. See [UnknownNameError].
var ErrUnknownName = errors.New("no built-in pattern has the name")

// Named returns a built-in pattern, such as "glider", "acorn" or "gosper-gun",
// with its top-left corner at (0, 0). Case, spaces, hyphens and apostrophes do
// not matter. Any other name gives an [*UnknownNameError], which suggests near ones.
func Named(name string) (Pattern, error) {
	entry, ok := catalog.Lookup(name)
	if ok {
		p, err := entry.Pattern()
		return Pattern(p), err
	}
	return Pattern{}, &UnknownNameError{Name: name, Suggestions: catalog.Suggest(name)}
}

// Names returns the names of the built-in patterns, grouped by kind: the still
// lifes are together, the oscillators are together, and so on.
func Names() (names []string) {
	for entry := range catalog.All() {
		names = append(names, entry.Name)
	}
	return names
}
