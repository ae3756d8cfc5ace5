package identify

import "encoding/json"

// MarshalJSON gives what "life identify --json" prints. Populations and sizes
// are decimal strings, and a field that does not apply is left out.
func (r Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.fields()) }

func (r Result) fields() *resultJSON {
	j := &resultJSON{
		Fate: r.Fate, Proved: r.Proved, Period: r.Period, Mod: r.Mod, Speed: r.Speed(), Apgcode: r.Apgcode, Name: r.Name,
		Growth: r.Growth, Limit: r.Limit, RefutedPeriod: r.RefutedPeriod,
		Objects: map[string]int64{}, Emits: map[string]int64{}, Names: map[string]string{},
	}
	if r.Fate == Dies || r.Fate == Settles {
		j.Lifespan = &r.Lifespan
	}
	if r.Period > 0 && r.Fate != Settles || r.Speed() != "" {
		j.DX, j.DY = &r.DX, &r.DY
	}
	if !r.Proved {
		j.Generations = &r.Generations
	}
	if r.FinalPopulation != nil {
		j.FinalPopulation = r.FinalPopulation.String()
	}
	if s := r.Stats; s != nil {
		j.MinPopulation, j.MaxPopulation = s.MinPopulation, s.MaxPopulation
		j.Width, j.Height = s.Width, s.Height
		j.Heat = &s.Heat
		if r.Fate == Oscillator {
			j.Rotor, j.Stator = &s.Rotor, &s.Stator
			j.Volatility, j.StrictVolatility = &s.Volatility, &s.StrictVolatility
		}
	}
	if r.Rules != nil {
		j.MinRule, j.MaxRule = r.Rules.Min.String(), r.Rules.Max.String()
	}
	if r.IsotropicRules != nil {
		j.MinIsotropicRule, j.MaxIsotropicRule = r.IsotropicRules.Min.String(), r.IsotropicRules.Max.String()
	}
	if len(r.Emits) > 0 && r.Proved {
		j.Onset = &r.Onset
	}
	j.tally(j.Objects, r.Objects)
	j.tally(j.Emits, r.Emits)
	for _, o := range r.Emits {
		if o.moves() {
			j.Streams = append(j.Streams, streamJSON{o.Apgcode, o.Count, o.Period, o.DX, o.DY, direction(o.DX, o.DY)})
		}
	}
	return j
}

// tally adds objects to counts, and their names to j.
func (j *resultJSON) tally(counts map[string]int64, objects []Object) {
	for _, o := range objects {
		counts[o.Apgcode] += o.Count
		if o.Name != "" {
			j.Names[o.Apgcode] = o.Name
		}
	}
}

// resultJSON uses a pointer for each field whose 0 must be written rather than left out.
type resultJSON struct {
	Fate             Fate              `json:"fate"`
	Proved           bool              `json:"proved"`
	Lifespan         *int64            `json:"lifespan,omitempty"`
	FinalPopulation  string            `json:"final_population,omitempty"`
	Objects          map[string]int64  `json:"objects,omitempty"`
	Growth           Growth            `json:"growth,omitempty"`
	Period           int64             `json:"period,omitempty"`
	DX               *int64            `json:"dx,omitempty"`
	DY               *int64            `json:"dy,omitempty"`
	Speed            string            `json:"speed,omitempty"`
	Apgcode          string            `json:"apgcode,omitempty"`
	Name             string            `json:"name,omitempty"`
	Heat             *float64          `json:"heat,omitempty"`
	Mod              int64             `json:"mod,omitempty"`
	MinPopulation    int64             `json:"min_population,omitempty,string"`
	MaxPopulation    int64             `json:"max_population,omitempty,string"`
	Width            int64             `json:"width,omitempty,string"`
	Height           int64             `json:"height,omitempty,string"`
	Rotor            *int64            `json:"rotor,omitempty"`
	Stator           *int64            `json:"stator,omitempty"`
	Volatility       *float64          `json:"volatility,omitempty"`
	StrictVolatility *float64          `json:"strict_volatility,omitempty"`
	MinRule          string            `json:"min_rule,omitempty"`
	MaxRule          string            `json:"max_rule,omitempty"`
	MinIsotropicRule string            `json:"min_isotropic_rule,omitempty"`
	MaxIsotropicRule string            `json:"max_isotropic_rule,omitempty"`
	Onset            *int64            `json:"onset,omitempty"`
	Emits            map[string]int64  `json:"emits,omitempty"`
	Streams          []streamJSON      `json:"streams,omitempty"`
	Names            map[string]string `json:"names,omitempty"`
	Generations      *int64            `json:"generations,omitempty,string"`
	Limit            Limit             `json:"limit,omitempty"`
	RefutedPeriod    int64             `json:"refuted_period,omitempty"`
}

type streamJSON struct {
	Apgcode   string `json:"apgcode"`
	Count     int64  `json:"count"`
	Period    int64  `json:"period"`
	DX        int64  `json:"dx"`
	DY        int64  `json:"dy"`
	Direction string `json:"direction"`
}
