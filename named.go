package life

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boundless-life/life/internal/analysis/catalog"
)

// ErrUnknownName is a name that no built-in pattern has.
var ErrUnknownName = errors.New("no built-in pattern has the name")

// Named returns a built-in pattern, such as "glider", "acorn" or "gosper-gun",
// with its top-left corner at (0, 0). Case, spaces, hyphens and apostrophes do
// not matter. For any other name the error is [ErrUnknownName], and suggests near ones.
func Named(name string) (Pattern, error) {
	entry, ok := catalog.Lookup(name)
	if ok {
		p, err := entry.Pattern()
		return Pattern(p), err
	}
	if near := catalog.Suggest(name); near != nil {
		return Pattern{}, fmt.Errorf("%w %q: did you mean %s?", ErrUnknownName, name, strings.Join(near, " or "))
	}
	return Pattern{}, fmt.Errorf("%w %q", ErrUnknownName, name)
}

// Names returns the names of the built-in patterns, kind by kind.
func Names() (names []string) {
	for entry := range catalog.All() {
		names = append(names, entry.Name)
	}
	return names
}
