package main

// streamWorks are self-constructing patterns, which keep their recipes in opposed streams of gliders.
var streamWorks = []work{
	{"10hd Demonoid", outside("large/demonoid-10hd.mc.gz"), "2^17"},
	{"0hd Demonoid", outside("large/demonoid-0hd.mc.gz"), "2^16"},
	{"Linear propagator", gollyPattern("HashLife/linear-propagator-p237228340.mc.gz"), "2^25"},
}

// streams sets the automatic choice, which should be StreamLife, beside HashLife, on one thread.
func streams(b *bench) (*table, error) {
	t := newTable("Work", "`hash`", "Peak memory", "`auto`", "Peak memory", "Ratio")
	once := *b // HashLife takes too long to repeat
	once.runs = 1
	for _, w := range streamWorks {
		commands, err := b.infos(w, "--threads 1 --engine hash", "--threads 1")
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		both, err := once.agree(commands...)
		if err != nil {
			return nil, err
		}
		repeated, err := b.interleave(commands[1])
		if err != nil {
			return nil, err
		}
		hash, auto := both[0], repeated[0]
		t.row(w, hash.wall, megabytes(hash.peak), auto.wall, megabytes(auto.peak), ratio(hash.wall, auto.wall))
	}
	return t, nil
}
