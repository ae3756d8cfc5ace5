package main

// small times work that is nearly all overhead.
func small(b *bench) (*table, error) {
	t := newTable("Work", "Time")
	path, err := named("glider")(b)
	if err != nil {
		return nil, err
	}
	r, err := b.interleave(command{args: []string{b.bgolly, "-m", "0", path}}, b.command("info", "glider"), b.command("info", "gosper-gun", "-n", "10^100"))
	if err != nil {
		return nil, err
	}
	t.row("`bgolly` reading a glider", r[0].wall)
	t.row("`life info glider`", duration(r[1].wall)+", "+ratio(r[1].wall, r[0].wall)+" as long")
	t.row("`life info gosper-gun -n 10^100`", r[2].wall)
	return t, nil
}
