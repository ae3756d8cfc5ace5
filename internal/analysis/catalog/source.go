package catalog

import "cmp"

// Source returns the entry's cells as headerless RLE or as an apgcode.
func (e Entry) Source() string { return cmp.Or(e.rle, e.Code) }
