package format

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
)

// Wrapping is what a forum, a mail program or a web page puts around a pattern of any format.

// unwrap takes the wrapping off the text. Wrapped text is held in memory whole, but any other is left to stream.
func (r *reader) unwrap() {
	head := r.peek(largeBuffer)
	u := unwrapped(head, r.legend.chosen)
	if bytes.Equal(u.content, head) {
		return
	}
	if !r.ended {
		for r.more() {
		}
		u = unwrapped(r.unread(), r.legend.chosen)
	}
	for line := range bytes.Lines(u.above) {
		r.readWords(bytes.TrimSuffix(line, []byte("\n")))
		r.line++
	}
	if u.another {
		r.warn(anotherPattern)
	}
	r.replace(u.content, bytes.Count(u.above, []byte("\n")))
}

// A block is the part of a text that holds the pattern.
type block struct {
	above, content []byte
	another        bool // the text below holds a pattern too
}

func unwrapped(text []byte, chosen string) block {
	const mostLayers = 3 // such as code in a quote in a quote
	b := block{content: plainCharacters(text)}
	for range mostLayers {
		inner, found := patternBlock(b.content, chosen)
		if !found {
			break
		}
		b = block{append(bytes.Clone(b.above), inner.above...), inner.content, b.another || inner.another}
	}
	b.content = withoutLabels(withoutBorders(withoutBoxes(withoutStringQuotes(b.content))))
	return b
}

// typography undoes what editors and web pages do to plain text.
var typography = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("\u00a0", " ", "\u2002", " ", "\u2003", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ",
		"\u200b", "", "\ufe0e", "", "\ufe0f", "", "\ufeff", "", "…", "...", "−", "-", "（", "(", "）", ")", "［", "[", "］", "]", "，", ",",
		"“", `"`, "”", `"`, "‘", "'", "’", "'")
})

// plainCharacters undoes typography, except in comments, which are kept as they were written.
func plainCharacters(text []byte) []byte {
	if !bytes.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		return text
	}
	plain := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if isRemark(bytes.TrimSpace(line)) {
			plain = append(plain, line...)
		} else {
			plain = append(plain, typography().Replace(string(line))...)
		}
	}
	return plain
}

// patternBlock returns the first fenced, tagged or quoted block that holds a pattern.
func patternBlock(text []byte, chosen string) (b block, found bool) {
	const mostBlocks = 20 // so that a text full of marks takes little time
	var first block
	for from, i := 0, 0; i < mostBlocks; i++ {
		start, content, end := nextBlock(text[from:])
		if content == nil {
			break
		}
		if i == 0 {
			if isPattern(text[:start], chosen) { // The block is only in the notes below a pattern.
				return block{}, false
			}
			first = block{above: text[:start], content: content}
		}
		_, inner, _ := nextBlock(content)
		switch {
		case !isPattern(content, chosen) && !isPattern(inner, chosen):
		case found:
			b.another = true
		default:
			b = block{text[:from+start], content, isPattern(text[from+end:], chosen)}
			found = true
		}
		from += end
	}
	if !found && first.content != nil && !isPattern(text, chosen) { // The block's own error says the most.
		return first, true
	}
	return b, found
}

// fences are the marks around a block: those of Markdown, of forums, and of a program's string of several lines.
var fences = [...]struct {
	open, close string
	startsLine  bool
}{
	{"```", "```", false}, {"~~~", "~~~", true}, {"[code", "[/code]", false}, {"[CODE", "[/CODE]", false},
	{`"""`, `"""`, false}, {"'''", "'''", false}, {"`", "`", false},
}

// nextBlock finds the first block of text, and returns a nil content if there is none.
func nextBlock(text []byte) (start int, content []byte, end int) {
	if !bytes.ContainsAny(text, "`~[\"'>") {
		return 0, nil, 0
	}
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimSpace(line)
		if bytes.HasPrefix(trimmed, []byte(">")) {
			content, size := unquote(text[start:])
			if size > len(line) || IsLiteral(string(content)) { // Any other single line is a program's prompt.
				return start, content, start + size
			}
		}
		for _, f := range fences {
			at := bytes.Index(line, []byte(f.open))
			if at < 0 || isComment(trimmed) || f.startsLine && at != indentOf(line) {
				continue
			}
			inside := text[start+at+len(f.open):]
			content, after, closed := bytes.Cut(inside, []byte(f.close))
			if content = fenced(f.open, content, closed); content != nil {
				return start + at, content, len(text) - len(after)
			}
		}
		start += len(line)
	}
	return 0, nil, 0
}

// fenced returns the content of a block without the rest of its opening mark, such as
// the name of a language. It returns nil if the mark has some other meaning.
func fenced(open string, content []byte, closed bool) []byte {
	firstLine, _, several := bytes.Cut(content, []byte("\n"))
	switch {
	case open[0] == '[':
		_, content, _ = bytes.Cut(content, []byte("]"))
	case open == "~~~" && (!closed || bytes.Contains(content, []byte("~"))): // a row of dead cells
		return nil
	case open == "```", open == "~~~":
		if several && !bytes.ContainsAny(firstLine, "=$![{(.*") {
			content = content[len(firstLine):]
		}
		content = bytes.TrimLeft(content, "`")
	case !closed, !several && !IsLiteral(string(content)):
		return nil
	default:
		content = bytes.TrimPrefix(content, []byte(`\`))
	}
	return content
}

// unquote returns the quoted lines at the start of text without their marks, and the bytes that they took.
func unquote(text []byte) (content []byte, size int) {
	content = []byte{}
	for line := range bytes.Lines(text) {
		rest, quoted := bytes.CutPrefix(bytes.TrimLeft(line, blanks), []byte(">"))
		if !quoted {
			break
		}
		size += len(line)
		content = append(content, bytes.TrimPrefix(bytes.TrimLeft(rest, ">"), []byte(" "))...)
	}
	return content, size
}
