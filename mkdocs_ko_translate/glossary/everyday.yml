# Everyday English, which `glossary suggest` does not take for terms. This file is model-written.
# Regular inflections (-s, -ed, -ing, -er, -est, -ly) need no entry.

# Grammar, and the verbs and adjectives of any prose. No term contains one.
plain:
  a able about above accept accomplish achieve acquire across actual adapt add additional adjust
  adopt advanced affect after again against ago agree ahead aim al all allow almost alone along
  alongside already also alter alternative although always am among amongst an analyse analyze and
  another any anymore anyone anything anyway anywhere apart appear apply appropriate arbitrary are
  argue arise around as ask assess assign associate assume at attach attempt automatic available
  avoid aware away awesome bad basic be became because become been before began begin behave behind
  being believe belong below beside besides best better between beyond big billion both brief bring
  broad brought but by calculate came can cannot careful carry certain choose chose chosen clarify
  clear close collect combine come common compare complete complex compose comprehensive comprise
  compute conclude conduct configure confirm connect consider consist consistent construct consume
  contain continue contribute convenient convert correspond corresponding could cover create crucial
  current customize deal decide declare decrease deeply define delete demonstrate denote depend
  depict derive describe despite detailed detect determine develop did differ different difficult
  direct disable discover discuss distinct distinguish diverse do does done down draw drawn due
  during each earlier easier easiest easy effective efficient eg eight either eliminate else
  emphasize employ empty enable encounter encourage enhance enough ensure enter entire equal
  equivalent essential establish et etc evaluate even ever every everyone everything everywhere
  exact examine exceed except exclude execute exhibit exist expand expect explain explicit explore
  expose extend extensive extra extract facilitate fail fall false familiar far fast feel fetch few
  fill final find fine finish first fit five focus follow following for forget forgot former found
  four from full fundamental further furthermore gave general generate get give given go goes gone
  good got great grow had half handy happen has have he hear held help helpful hence her here hide
  high him his hold hope how however huge hundred i ideal identical identify ie if ignore illustrate
  imagine implement imply important impossible improve in include incorporate increase independent
  indicate individual inherit initial initialize insert inside inspect inspire install instead
  integrate intend interact interesting into introduce invalid investigate invoke involve is it its
  itself just keep kept knew know known large last late later latter lead learn least leave led left
  less let leverage lie like likely listen little live locate long look lose lost low made main
  maintain major make manage many may maybe me mean meant meanwhile meet mention mere might million
  minimal minor missing mitigate modern modify more moreover most move much multiple must my near
  necessary need neither never nevertheless new next nice nine no nobody none nonetheless nor normal
  not notable nothing notice novel now numerous observe obtain obvious occur of off offer often okay
  old omit on once one only onto operate optimize optional or ordinary organize original other
  otherwise our ourselves out outperform outside over overall own particular past pay per perfect
  perform perhaps pick please popular possible potential powerful practical prefer prepare present
  preserve prevent previous primary prior proceed produce proper propose prove provide publish put
  quick quite raise ran rather reach read ready real realize receive recent recognize recommend
  reduce refer refine reflect regard regardless regular relate relevant rely remain remember remove
  rename render repeat replace represent require resolve respective respond responsible restrict
  retain retrieve reuse reveal right said same satisfy save saw say second see seem seen select send
  sent separate serve seven several shall she short should show shown significant similar simple
  simplify simply since single six slight slow small so solve some somehow someone something
  sometimes somewhat somewhere soon special specific specify spend stand start stay still stop
  straightforward strong submit subsequent substantial succeed successful such sufficient suggest
  suitable superior suppose sure take taken talk teach tell ten tend than thank that the their them
  themselves then there thereby therefore these they think third this those though thousand three
  through throughout thus tiny to together told too took total toward towards traditional treat true
  try turn twice two typical under underlying understand understood unique unless unlike unnecessary
  until up upon us use useful usual utilize valid validate various vary vast verify versus very via
  visit vs wait want was we well went were what whatever when whenever where whereas wherever
  whether which whichever while whilst who whole whom whose why wide will wish with within without
  wonder work worse worst worth would write written wrong wrote yes yet yield you your yourself

# Words that are no term alone, but may be part of one.
general:
  ability absolute abstract access account act action active activity address advantage age amount
  analysis answer appearance application approach architecture area article aspect assumption
  attention attribute audience author average back balance bar base basis behavior behaviour benefit
  bit black block blog blue board body bold book border bottom bound box break bridge browse build
  built business button call capability capacity card care case category cause center chain
  challenge chance change chapter character chart chat check child children choice circle city claim
  clean click code collection color colour column combination command comment community company
  comparison complexity component concept concern conclusion condition configuration consequence
  consistency constant constraint contact content context contrast contribution control conversation
  copy core correct cost count country course coverage creation custom customer cut cycle dark data
  date day dead decision deep default definition degree demand depth description design detail
  developer development device difference difficulty direction discussion display distance
  distribution diversity doc document documentation domain door double download draft drive drop
  duration dynamic early edge edit effect effectiveness efficiency effort element email emphasis end
  engine entry environment error estimate evaluation evidence example exchange execution experience
  experiment expert explanation expression extent external eye face fact factor failure family favor
  feature feedback field figure file filter finding fix flag flow folder food force form format
  forward foundation frame free frequency friend front functionality future gain game gap generation
  global goal government graph green ground group growth guide hand handle hard hardware head health
  heart height highlight hint history hit home hot hour house human hypothesis icon idea image
  impact import importance improvement index industry influence info information input insight
  installation instance instruction integration interaction interest internal internet introduction
  issue item job join key kind knowledge label lack language law layer learning legal length letter
  level life light limit limitation line link list load local location lock log logic loss lot
  machine majority management manner manual map mark market master match material math matter
  maximum meaning measure mechanism media medium member memory menu merge message middle mind
  minimum minute mistake mix mixture mode model moment money month movie name native natural nature
  negative network news night noise note number object objective observation office open operation
  opportunity option order organization origin outcome output overview owner page pair paper
  paragraph parent part party pass pattern people percent percentage performance period person
  perspective phase phenomenon phrase picture piece place plain plan platform play player plot point
  policy portion position positive post power practice preference presence press preview price
  principle print priority private probability problem procedure process product production profile
  program progress project proportion public pull purpose push quality quantity question random
  range rank rate ratio raw reader reason record red reference region relation relationship relative
  release remote report requirement research researcher resource rest result return review risk role
  room root round row rule run safe safety sample scale scenario schedule school science scope score
  screen search security selection self sense sentence series service set setting setup shape share
  shift side sign signal similarity site situation size skill social software solution sort sound
  source space speed split stable staff stage standard state statement status step storage store
  story strategy strength structure student study style subject subset success suite sum summary
  support surface switch symbol system tab tag target task team technique technology term test text
  theory thing thought time tip title today tool top topic total touch track train training transfer
  translation tree trick trigger trouble trust truth tutorial type unit update upgrade upload usage
  user value variant variation variety version video view visual voice volume warning watch water
  way web website week weight white width window word world year zero

# Capitalised in English, yet translated: parts of a document, dates, languages and places.
proper:
  africa african algorithm america american annex appendices appendix april arabic asia asian august
  australia australian bengali brazil brazilian britain british bulgarian canada canadian chapter
  china chinese corollary croatian czech danish december definition dr dutch earth eastern english
  eq eqn equation europe european example exhibit february fig figure finnish footnote france french
  friday german germany greek hebrew hindi hungarian india indian indonesian internet italian italy
  january japan japanese july june korea korean latin lemma listing london malay marathi march
  mexico monday mr mrs ms norwegian note november october paris part persian polish portuguese prof
  proposition ref reference remark romanian russia russian saturday sec section seoul september
  serbian spain spanish step sunday swahili swedish table tamil telugu thai theorem thursday tokyo
  tuesday turkish ukrainian united urdu vietnamese volume wednesday western
