package catalog

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Source returns the entry's cells as headerless RLE or as an apgcode.
func (e Entry) Source() string { return cmp.Or(e.rle, e.Code) }

// Pattern returns the entry's cells at the origin, with its rule and name, and
// with its description and credit as comments.
func (e Entry) Pattern() (pattern.Pattern, error) {
	var r rule.Rule
	if e.Rule != "" {
		var err error
		if r, err = rule.Parse(e.Rule); err != nil {
			return pattern.Pattern{}, err
		}
	}
	document, err := format.Read(context.Background(), strings.NewReader(e.Source()), format.ReadOptions{Rule: &r})
	comments := []string{e.Description}
	if credit := e.Credit(); credit != "" {
		comments = append(comments, credit)
	}
	return document.Pattern.WithName(e.Name).WithComments(comments), err
}

// Credit returns a sentence on who found the pattern and when, or "" if neither is known.
func (e Entry) Credit() string {
	credit := ""
	if e.Discoverer != "" {
		credit += " by " + e.Discoverer
	}
	if e.Year != 0 {
		credit += fmt.Sprint(" in ", e.Year)
	}
	if credit == "" {
		return ""
	}
	return "Found" + credit + "."
}
