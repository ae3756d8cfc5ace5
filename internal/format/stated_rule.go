package format

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/boundless-life/life/internal/rule"
)

// A statedRule is a rule that stands in a caption or a comment, and not where the format keeps its rule.
type statedRule struct {
	text      string
	line      int
	certain   bool // the line gives it as the rule, and does not just mention it
	inComment bool
}

var (
	ruleStatement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:^|[{,(;]\s*)["']?rule(?:string)?["']?\s*([:=]|\s)\s*(?:"([^"]+)"|'([^']+)'|(.+))`)
	})
	ruleMention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bB\d+/S\d*(?:\s|[.,:;)]|$)`) })
)

// noteRule looks for a rule in a line of words, and reports whether the line gives one.
func (r *reader) noteRule(line []byte, inComment bool) bool {
	line = bytes.TrimSpace(line[:min(len(line), peekSize)])
	if r.stated.certain || !bytes.ContainsAny(line, "/:=") {
		return false
	}
	match := ruleStatement().FindSubmatch(line)
	if match != nil && (!inComment || startsFold(line, "rule")) {
		text := strings.TrimRight(withoutTrailingWords(string(bytes.Join(match[2:], nil))), ".,;)}")
		isName := !strings.ContainsAny(text, blanks) && !only(match[1], blanks)
		if isRule([]byte(text)) || isName {
			// An unknown name in a comment may be anything, so it only gives a warning.
			r.stated = statedRule{text, r.line, isRule([]byte(text)) || !inComment, inComment}
			return r.stated.certain
		}
	}
	if mention := ruleMention().Find(line); mention != nil && !inComment {
		r.stated = statedRule{text: string(bytes.TrimRight(mention, " \t.,:;)")), line: r.line}
	}
	return false
}

// applyStatedRule takes the rule from a caption or a comment, if the format itself has given none.
func (r *reader) applyStatedRule() error {
	stated := r.stated
	r.stated = statedRule{}
	switch {
	case stated.text == "", r.hasRule && (stated.inComment || !stated.certain):
		return nil
	case stated.certain && !r.hasRule:
		return r.setRule(stated.text, stated.line)
	}
	if other, err := rule.Parse(stated.text); r.ruleOverride == nil && (err != nil || other != r.rule) {
		r.warn(fmt.Sprintf("line %d names the rule %s, but the pattern is read in %v", stated.line, excerpt(stated.text), r.rule))
	}
	return nil
}
