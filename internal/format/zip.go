package format

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
)

// openZip returns the text of the archive's one pattern.
func (u *unpacker) openZip(source io.Reader, layers int) (*text, error) {
	if u.memory > 0 {
		source = io.LimitReader(source, int64(u.memory)/2+1)
	}
	data, err := io.ReadAll(io.LimitReader(source, maxZip+1))
	if err = cmp.Or(err, u.memory.check(2*int64(len(data)))); err != nil {
		return nil, err
	}
	if len(data) > maxZip {
		return nil, tooLarge("the zip archive is over %d GiB: unzip it first", maxZip>>30)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is extracted
		return nil, damaged("zip", err)
	}
	if slices.ContainsFunc(archive.File, isOfficePart) {
		return nil, malformed(errors.New("it is a workbook or a document, not a pattern file: save it as CSV or plain text"))
	}
	likely, notes := sortMembers(archive.File)
	if len(likely) == 1 && len(notes) == 0 {
		return u.openMember(likely[0], layers)
	}
	for _, members := range [][]*zip.File{likely, notes} {
		if in, err := u.onlyPattern(members, layers); in != nil || err != nil {
			return in, err
		}
	}
	return nil, malformed(errors.New("the zip archive holds no pattern"))
}

// isOfficePart knows the member that every .xlsx and .docx, or .ods and .odt, has.
func isOfficePart(member *zip.File) bool {
	return member.Name == "[Content_Types].xml" || member.Name == "mimetype"
}

// sortMembers drops what comes with a pattern but is none. A text file is most
// often a note, so it counts only where nothing else is a pattern.
func sortMembers(members []*zip.File) (likely, notes []*zip.File) {
	skipped := []string{".doc", ".htm", ".html", ".rule", ".table", ".tree", ".colors", ".icons", ".lua", ".py", ".pl"}
	for _, member := range members {
		name := strings.ToLower(strings.ReplaceAll(member.Name, `\`, "/"))
		switch base := path.Base(name); {
		case strings.HasSuffix(name, "/"), strings.Contains(name, "__macosx/"), strings.HasPrefix(base, "."),
			strings.HasPrefix(base, "readme"), slices.Contains(skipped, path.Ext(base)):
		case path.Ext(base) == ".txt":
			notes = append(notes, member)
		default:
			likely = append(likely, member)
		}
	}
	return likely, notes
}

// onlyPattern returns the text of the one member that is a pattern, or nil if none is.
func (u *unpacker) onlyPattern(members []*zip.File, layers int) (found *text, err error) {
	const mostNamed = 5
	var names []string
	for _, member := range members {
		in, err := u.openMember(member, layers)
		if err != nil {
			return nil, err
		}
		if _, _, err := detect(in); errors.Is(in.err, pattern.ErrTooLarge) {
			return nil, in.err
		} else if err != nil && in.err == nil {
			continue
		}
		if len(names) == mostNamed {
			names = append(names, "...")
			break
		}
		found, names = in, append(names, excerpt(member.Name))
	}
	if len(names) > 1 {
		return nil, fmt.Errorf("the zip archive holds several patterns (%s): unzip it and choose one", strings.Join(names, ", "))
	}
	return found, nil
}

func (u *unpacker) openMember(member *zip.File, layers int) (*text, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%s in the zip archive is encrypted: unzip it first", excerpt(member.Name))
	}
	if err := u.allow(member.UncompressedSize64); err != nil {
		return nil, err
	}
	inner, err := member.Open() // it reads from memory, so there is nothing to close
	if err != nil {
		return nil, damaged("zip", err)
	}
	return u.open(&layer{"zip", inner, u}, layers)
}
