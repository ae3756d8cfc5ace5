package format

import (
	"fmt"
	"iter"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/quote"
)

// Names and comments are cleaned by [quote.Clean] both when they are read and when
// they are written, so that they can never add lines to a file or control a terminal.

// namePrefix starts the comment that gives the name, in formats with no tag for it.
const namePrefix = "Name:"

// setName takes the first name, and keeps later ones as comments.
func (r *reader) setName(text []byte) {
	if r.name != "" {
		r.comment(text)
		return
	}
	r.name = strings.TrimSpace(quote.Clean(string(text)))
}

// comment keeps what follows a comment's tag. One space is taken to be part of the tag.
func (r *reader) comment(text []byte) {
	const overhead = 16 // the size of a string header, so that empty comments count too
	// The list of comments is copied as it grows, and whoever prints or writes them copies them again.
	const copies = 4
	if r.commentBytes > maxComments || r.commentErr != nil {
		return
	}
	r.commentBytes += len(text) + overhead
	if r.commentBytes > maxComments {
		r.warn(fmt.Sprintf("comments after the first %d MiB are dropped", maxComments>>20))
		return
	}
	r.commentErr = r.commentMemory.growTo(copies * int64(r.commentBytes))
	r.comments = append(r.comments, strings.TrimPrefix(quote.Clean(string(text)), " "))
}

// nameOrComment is comment for the formats that give the name as "Name: ...".
func (r *reader) nameOrComment(text []byte) {
	if name, ok := cutFold(text, namePrefix); ok && r.name == "" {
		r.setName(name)
	} else {
		r.comment(text)
	}
}

// isComment reports whether a trimmed line is a comment in a format that has none of its own.
func isComment(line []byte) bool { return len(line) > 0 && (line[0] == '#' || line[0] == '!') }

// cleanName returns the name as a file can hold it.
func cleanName(p pattern.Pattern) string {
	name, _ := breakLine(strings.TrimSpace(quote.Clean(p.Name())), maxCommentLine)
	return name
}

// cleanComments yields the comments as a file can hold them.
func cleanComments(p pattern.Pattern) iter.Seq[string] { return commentLines(p, maxCommentLine) }

// commentLines yields the comments as lines of at most width bytes.
func commentLines(p pattern.Pattern, width int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, comment := range p.Comments() {
			for line := range strings.SplitSeq(comment, "\n") {
				rest := quote.Clean(line)
				for {
					line, rest = breakLine(rest, width)
					if !yield(line) {
						return
					}
					if rest == "" {
						break
					}
				}
			}
		}
	}
}

// breakLine cuts text after at most width bytes, at a space if there is one.
func breakLine(text string, width int) (line, rest string) {
	if len(text) <= width {
		return text, ""
	}
	end := strings.LastIndexByte(text[:width+1], ' ')
	if end <= 0 {
		end = len(strings.ToValidUTF8(text[:width], ""))
	}
	return strings.TrimRight(text[:end], " "), strings.TrimLeft(text[end:], " ")
}

// writeTagged writes a line such as "#C text".
func writeTagged(w *writer, tag, text string) {
	if text != "" {
		tag += " "
	}
	fmt.Fprintf(w, "%s%s\n", tag, text)
}
