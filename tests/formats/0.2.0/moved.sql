-- Written by 0.2.0: `keep` was moved, and split when its old server was opened again; `roofs` is lent to a laptop.
BEGIN TRANSACTION;
CREATE TABLE bonuses (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            label TEXT NOT NULL,
            bonus INTEGER NOT NULL,
            scope TEXT NOT NULL,
            PRIMARY KEY (world, actor, label)
        ) WITHOUT ROWID;
CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "browsers" VALUES(1,X'E0EBACB4ED967B2B45F3F41346AF21CA335C68E8CF6CE3DCA25B7360520B8AC8','keep','http://localhost:34631','',1.79872212535691785812e+09,0);
INSERT INTO "browsers" VALUES(2,X'0DE2B9182A06B9FC886118AD38755FC599A20074DBD19801909EB551173BFC44','keep','http://localhost:45887','Gamemaster',1.79872213304482722282e+09,0);
INSERT INTO "browsers" VALUES(3,X'E7BD8C00A67AD9CA24BF6DF1704CAD12CF32AA7C8C61C4B44637436FD76F81E3','roofs','http://localhost:46485','',1.79872213994045972824e+09,0);
INSERT INTO "browsers" VALUES(4,X'38E6EDD9873F77447705346B8FBE3E4BF2FCD09D8749F07872654B4172FBE594','roofs',NULL,'',1.79872214220432972908e+09,0);
INSERT INTO "browsers" VALUES(5,X'6E38137515CA41A410760BEE0516973B146EAFB1F89AAC134A5C4264F372B55D','roofs','http://127.0.0.1:46485','Gamemaster',1.79872214339850926399e+09,0);
CREATE TABLE calls (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            world TEXT NOT NULL,
            opened REAL NOT NULL,
            desk_until REAL,
            revision INTEGER NOT NULL,
            posted INTEGER NOT NULL DEFAULT 0,
            created INTEGER NOT NULL DEFAULT 0,
            body TEXT NOT NULL
        , fingerprint BLOB, happened INTEGER, words TEXT);
INSERT INTO "calls" VALUES(1,'5szZDCS3qaLCLMN7','keep',1.79872212733775258064e+09,NULL,2,2,1,'{"id":"5szZDCS3qaLCLMN7","opened":1798722127.3377526,"touched":1798722127.5947335,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"portraits/user-shield/164.svg","token":"Scene.cave.Token.brand","hidden":false},"label":"breath","title":"Breath","test":{"modifiers":[],"advantage":0,"kind":"save","category":"breath","traits":[],"saves":{"breath":13},"class":"fighter","level":4,"scores":{"str":12,"int":9,"wis":10,"dex":13,"con":14,"cha":11},"sheet_bonus":0},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":1,"faces":[1],"degree":null,"marginal":false,"natural":false,"modifiers":[{"label":"Charisma","bonus":0}],"aid":[],"base":13,"target":13,"margin":-12,"success":false,"kind":"save","category":"breath","reason":"named","trait":null},"odds":0.4,"earlier":[],"damage_total":null,"log":[{"at":1798722127.3377526,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1798722127.5947335,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":6,"actor":null,"key":"","conditions":["prone"],"sequence":null,"private":false,"settled":false}]},{"actor":{"uuid":"Actor.ogre","name":"Ogre","player_owned":false},"look":{"real_name":"Ogre","img":"portraits/hand-fist/49.svg","token":"Scene.cave.Token.ogre","hidden":false},"label":"breath","title":"Breath","test":{"modifiers":[],"advantage":0,"kind":"save","category":"breath","traits":[],"saves":{"breath":13},"class":null,"level":null,"scores":{},"sheet_bonus":0},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":true,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":1,"faces":[1],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":13,"target":13,"margin":-12,"success":false,"kind":"save","category":"breath","reason":"named","trait":null},"odds":0.4,"earlier":[],"damage_total":null,"log":[{"at":1798722127.3377526,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1798722127.5947335,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":6,"actor":null,"key":"","conditions":["prone"],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":{"formula":"6","on_success":"half","each":false},"damage_total":6,"condition":"prone","throws":[{"sides":20,"faces":[1],"row":0,"user":"gm"},{"sides":20,"faces":[1],"row":1,"user":"gm"}],"log":[]}',X'6A7F7A9CDB0D6CB0',2,'the cave
prone
brand
breath
breath
save
ogre');
INSERT INTO "calls" VALUES(2,'OPHFhGYUK1wxykor','keep',1798722127.75211,NULL,2,2,1,'{"id":"OPHFhGYUK1wxykor","opened":1798722127.75211,"touched":1798722127.8166447,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"portraits/user-shield/164.svg","token":"Scene.cave.Token.brand","hidden":false},"label":"dex","title":"Dexterity","test":{"modifiers":[],"advantage":0,"kind":"check","score":13,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":20,"faces":[20],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":13,"target":13,"margin":-7,"success":false,"kind":"check"},"odds":0.65,"earlier":[],"damage_total":null,"log":[{"at":1798722127.75211,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1798722127.8166447,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":4,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":{"formula":"4","on_success":"half","each":false},"damage_total":4,"condition":null,"throws":[{"sides":20,"faces":[20],"row":0,"user":"gm"}],"log":[]}',X'8FD304A053A123C8',2,'the cave
brand
dex
dexterity
check');
INSERT INTO "calls" VALUES(3,'3DjIQ48QiU3g9Mbr','keep',1.79872212826165437698e+09,9e999,1,1,1,'{"id":"3DjIQ48QiU3g9Mbr","opened":1798722128.2616544,"touched":1798722128.2616544,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":false,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"portraits/user-shield/164.svg","token":"Scene.cave.Token.brand","hidden":false},"label":"debt","title":"","test":{"kind":"debt"},"from_sheet":false,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"outcome":null,"odds":null,"earlier":[],"damage_total":null,"log":[{"at":1798722128.2616544,"user":"gm","deed":"owed","result":null,"cost":{"text":"Ten crowns","damage":null,"debt":true},"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[],"log":[]}',X'92644962D278A68B',2,'the cave
brand
debt
ten crowns');
INSERT INTO "calls" VALUES(4,'oPovmHHGxGrf5GY1','keep',1.79872212830546689034e+09,1.79880852840106987953e+09,2,2,1,'{"id":"oPovmHHGxGrf5GY1","opened":1798722128.305467,"touched":1798722128.4010699,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"look":{"real_name":"","img":"portraits/user-ninja/105.svg","token":"Scene.cave.Token.mira","hidden":false},"label":"str","title":"Strength","test":{"modifiers":[],"advantage":0,"kind":"check","score":11,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":12,"faces":[12],"degree":null,"marginal":true,"natural":false,"modifiers":[],"aid":[],"base":11,"target":11,"margin":-1,"success":false,"kind":"check"},"odds":0.55,"earlier":[],"damage_total":null,"log":[{"at":1798722128.305467,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1798722128.4010699,"user":"gm","deed":"offered","result":null,"cost":{"text":"It makes noise","damage":null},"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":20,"faces":[12],"row":0,"user":"gm"}],"log":[]}',X'A04F3503402BC59D',2,'the cave
mira
str
strength
check
it makes noise');
INSERT INTO "calls" VALUES(5,'frb3TwMRYGAKHwP0','keep',1.79872212941614222527e+09,1.79880852941614222527e+09,1,1,1,'{"id":"frb3TwMRYGAKHwP0","opened":1798722129.4161422,"touched":1798722129.4161422,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"portraits/user-shield/164.svg","token":"Scene.cave.Token.brand","hidden":false},"label":"int","title":"Intelligence","test":{"modifiers":[],"advantage":0,"kind":"check","score":9,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"outcome":null,"odds":null,"earlier":[],"damage_total":null,"log":[]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[],"log":[]}',X'0BFADF8B7FA39823',0,'the cave
brand
int
intelligence
check');
INSERT INTO "calls" VALUES(6,'0O7tqvUzT8ZteJfl','keep~2',1.79872213440537118912e+09,NULL,1,1,1,'{"id":"0O7tqvUzT8ZteJfl","opened":1798722134.4053712,"touched":1798722134.4053712,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"After the move","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.osric","name":"Osric","player_owned":true},"look":{"real_name":"","img":"portraits/person-praying/261.svg","token":"Scene.cave.Token.osric","hidden":false},"label":"wis","title":"Wisdom","test":{"modifiers":[],"advantage":0,"kind":"check","score":16,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":3,"faces":[3],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":16,"target":16,"margin":13,"success":true,"kind":"check"},"odds":0.8,"earlier":[],"damage_total":null,"log":[{"at":1798722134.4053712,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":20,"faces":[3],"row":0,"user":"gm"}],"log":[]}',X'B9EA2CC222510705',2,'after the move
the cave
osric
wis
wisdom
check');
INSERT INTO "calls" VALUES(7,'yxpNBDztSpVOm13S','roofs',1.79872214221004295349e+09,NULL,1,1,0,'{"id":"yxpNBDztSpVOm13S","opened":1798722142.210043,"touched":1798722142.210043,"rulebook":"percentile","digest":"71f9810d72734e39","visibility":"public","called":true,"routine":false,"note":"Held back","item":null,"scene":null,"rows":[{"actor":{"uuid":"Actor.ines","name":"Ines","player_owned":true},"look":{"real_name":"","img":"","token":null,"hidden":false},"label":"will","title":"Will","test":{"modifiers":[],"advantage":0,"kind":"percentile","attribute":40,"difficulty":"standard","skill":null,"aid":[]},"from_sheet":false,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":40,"faces":[40],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":80,"target":80,"margin":40,"success":true,"kind":"percentile","attribute":40,"difficulty":"standard","tick":false},"odds":0.8,"earlier":[],"damage_total":null,"log":[{"at":1798722142.210043,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":100,"faces":[40],"row":0,"user":"gm"}],"log":[]}',X'B5F3D9239A7810F4',2,'held back
ines
will
will
percentile');
CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE lent (seal INTEGER, seq INTEGER, created INTEGER, body TEXT, PRIMARY KEY (seal, seq));
INSERT INTO "lent" VALUES(4,7,0,'{"id":"yxpNBDztSpVOm13S","opened":1798722142.210043,"touched":1798722142.210043,"rulebook":"percentile","digest":"71f9810d72734e39","visibility":"public","called":true,"routine":false,"note":"Held back","item":null,"scene":null,"rows":[{"actor":{"uuid":"Actor.ines","name":"Ines","player_owned":true},"look":{"real_name":"","img":"","token":null,"hidden":false},"label":"will","title":"Will","test":{"modifiers":[],"advantage":0,"kind":"percentile","attribute":40,"difficulty":"standard","skill":null,"aid":[]},"from_sheet":false,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":40,"faces":[40],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":80,"target":80,"margin":40,"success":true,"kind":"percentile","attribute":40,"difficulty":"standard","tick":false},"odds":0.8,"earlier":[],"damage_total":null,"log":[{"at":1798722142.210043,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":100,"faces":[40],"row":0,"user":"gm"}],"log":[]}');
CREATE TABLE numbers (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            number INTEGER NOT NULL,
            PRIMARY KEY (world, actor, key)
        ) WITHOUT ROWID;
CREATE TABLE probe (id INTEGER PRIMARY KEY, ballast BLOB);
CREATE TABLE replies (
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            id TEXT NOT NULL,
            call TEXT,
            code TEXT,
            message TEXT, words TEXT,
            PRIMARY KEY (world, user, id)
        ) WITHOUT ROWID;
INSERT INTO "replies" VALUES('keep','gm','1bAIDmKvNM1gxNli','frb3TwMRYGAKHwP0',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','4lqFrBwQYsiwsj5p','OPHFhGYUK1wxykor',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','7qNXVTOF4RgKn7lS','3DjIQ48QiU3g9Mbr',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','9b99e5A7xPQioQDL','OPHFhGYUK1wxykor',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','MaW8lrafLt92frgr','oPovmHHGxGrf5GY1',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','SUmtFUX1WPUrlsRt','0O7tqvUzT8ZteJfl',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','T6kpVBWhSROsSs7c','5szZDCS3qaLCLMN7',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','bESZIv3ftw5F82W4','5szZDCS3qaLCLMN7',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','hyAvo1rEuk3C3OyI','frb3TwMRYGAKHwP0',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','nmkTcoOckZ9mtZAg','oPovmHHGxGrf5GY1',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','usG8xFhuGmQjuqGm','frb3TwMRYGAKHwP0',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('roofs','gm','id2','yxpNBDztSpVOm13S',NULL,NULL,NULL);
CREATE TABLE rows (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            opened REAL NOT NULL,
            seq INTEGER NOT NULL,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            waiting INTEGER NOT NULL,
            public INTEGER NOT NULL,
            sides INTEGER NOT NULL,
            die INTEGER,
            success INTEGER,
            odds REAL, faces TEXT,
            PRIMARY KEY (world, actor, opened, seq, position)
        ) WITHOUT ROWID;
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79872212733775258064e+09,1,0,'Brand',1,0,1,20,1,0,0.4,NULL);
INSERT INTO "rows" VALUES('keep','Actor.brand',1798722127.75211,2,0,'Brand',1,0,1,20,20,0,0.65,NULL);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79872212826165437698e+09,3,0,'Brand',1,0,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79872212941614222527e+09,5,0,'Brand',1,1,1,20,NULL,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.mira',1.79872212830546689034e+09,4,0,'Mira',1,0,1,20,12,0,0.55,NULL);
INSERT INTO "rows" VALUES('keep','Actor.ogre',1.79872212733775258064e+09,1,1,'Ogre',0,0,0,20,1,0,0.4,NULL);
INSERT INTO "rows" VALUES('keep~2','Actor.osric',1.79872213440537118912e+09,6,0,'Osric',1,0,1,20,3,1,0.8,NULL);
INSERT INTO "rows" VALUES('roofs','Actor.ines',1.79872214221004295349e+09,7,0,'Ines',1,0,1,100,40,1,0.8,NULL);
CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "rulebooks" VALUES('3fa1b193df47449f','{"name":"ose-house","title":"OSE, house rules","summary":"Unlike stock OSE: natural 1 and 20 mean nothing, Charisma adds to every save, and the last save is Chaos Magic.","abilities":[{"key":"str","name":"Strength","sheet":null},{"key":"int","name":"Intelligence","sheet":null},{"key":"wis","name":"Wisdom","sheet":null},{"key":"dex","name":"Dexterity","sheet":null},{"key":"con","name":"Constitution","sheet":null},{"key":"cha","name":"Charisma","sheet":null}],"bonus_steps":[-4,-2,-1,0,1,2,4],"cost_presets":[{"text":"It takes a turn","damage":null},{"text":"It makes noise","damage":null},{"text":"Gear is lost or broken","damage":null},{"text":"","damage":"1d4"}],"checks":{"dice":"1d20","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":[-2,0],"costs":true,"aid":true,"opposed":true},"saves":{"dice":"1d20","passes":">=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"order":["death","wands","paralysis","breath","chaos-magic"],"categories":{"death":{"name":"Death","traits":["death","poison"],"sheet":null,"column":null,"condition":null},"wands":{"name":"Wands","traits":["wand"],"sheet":"wand","column":null,"condition":null},"paralysis":{"name":"Paralysis","traits":["paralysis","petrification"],"sheet":null,"column":null,"condition":"paralysis"},"breath":{"name":"Breath","traits":["breath"],"sheet":null,"column":null,"condition":null},"chaos-magic":{"name":"Chaos Magic","traits":["spell","rod","staff","magic"],"sheet":"spell","column":"spells","condition":null}},"classes":{"cleric":[{"from":1,"to":4,"death":11,"wands":12,"paralysis":14,"breath":16,"spells":15},{"from":5,"to":8,"death":9,"wands":10,"paralysis":12,"breath":14,"spells":12},{"from":9,"to":12,"death":6,"wands":7,"paralysis":9,"breath":11,"spells":9},{"from":13,"to":14,"death":3,"wands":5,"paralysis":7,"breath":8,"spells":7}],"dwarf":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":9,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8},{"from":10,"to":12,"death":2,"wands":3,"paralysis":4,"breath":4,"spells":6}],"elf":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":13,"breath":15,"spells":15},{"from":4,"to":6,"death":10,"wands":11,"paralysis":11,"breath":13,"spells":12},{"from":7,"to":9,"death":8,"wands":9,"paralysis":9,"breath":10,"spells":10},{"from":10,"to":10,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":8}],"fighter":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":14,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8}],"halfling":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":8,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8}],"magic-user":[{"from":1,"to":5,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":6,"to":10,"death":11,"wands":12,"paralysis":11,"breath":14,"spells":12},{"from":11,"to":14,"death":8,"wands":9,"paralysis":8,"breath":11,"spells":8}],"thief":[{"from":1,"to":4,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":5,"to":8,"death":12,"wands":13,"paralysis":11,"breath":14,"spells":13},{"from":9,"to":12,"death":10,"wands":11,"paralysis":9,"breath":12,"spells":10},{"from":13,"to":14,"death":8,"wands":9,"paralysis":7,"breath":10,"spells":8}],"normal-human":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18}],"monster":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18},{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":15,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8},{"from":16,"to":18,"death":2,"wands":3,"paralysis":4,"breath":3,"spells":6},{"from":19,"to":21,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":4},{"from":22,"to":null,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":2}]},"aliases":{"warpriest":"cleric","wizard":"magic-user","heflin":"halfling","magic user":"magic-user","normal human":"normal-human"},"ability":{"categories":[],"traits":[],"never":[],"key":"cha","bands":[{"from":1,"bonus":-3},{"from":4,"bonus":-2},{"from":6,"bonus":-1},{"from":9,"bonus":0},{"from":13,"bonus":1},{"from":16,"bonus":2},{"from":18,"bonus":3}]},"sheet_bonus":{"categories":["wands","chaos-magic"],"traits":["wand","spell","rod","staff","magic","poison"],"never":[],"name":"Against magic and poison"},"questions":{"plain":[],"magic":["magic"],"poison":["poison"]}},"percentile":null,"rolls":{"listen":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Listen","score":null,"sheet":"ld","visibility":"blind","actors":true},"secret-door":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Find a secret door","score":null,"sheet":"sd","visibility":"blind","actors":true},"room-trap":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Find a room trap","score":null,"sheet":"ft","visibility":"blind","actors":true},"open-door":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":true,"aid":true,"opposed":false,"name":"Open a door","score":null,"sheet":"od","visibility":null,"actors":true},"morale":{"dice":"2d6","passes":"<=","advantage":false,"degrees":[{"name":"Holds","on":"success","faces":null,"share":null,"to":null,"tone":null},{"name":"Breaks","on":null,"faces":null,"share":null,"to":null,"tone":null}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Morale","score":null,"sheet":"morale","visibility":"gm","actors":true},"loyalty":{"dice":"2d6","passes":"<=","advantage":false,"degrees":[{"name":"Holds","on":"success","faces":null,"share":null,"to":null,"tone":null},{"name":"Breaks","on":null,"faces":null,"share":null,"to":null,"tone":null}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Loyalty","score":null,"sheet":"loyalty","visibility":"gm","actors":true},"reaction":{"dice":"2d6","passes":null,"advantage":false,"degrees":[{"name":"Attacks","on":null,"faces":null,"share":null,"to":2,"tone":"bad"},{"name":"Hostile","on":null,"faces":null,"share":null,"to":5,"tone":"bad"},{"name":"Uncertain","on":null,"faces":null,"share":null,"to":8,"tone":null},{"name":"Indifferent","on":null,"faces":null,"share":null,"to":11,"tone":null},{"name":"Friendly","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Reaction","score":null,"sheet":null,"visibility":"gm","actors":true},"surprise":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[{"name":"Surprised","on":"success","faces":null,"share":null,"to":null,"tone":"bad"},{"name":"Ready","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Surprise","score":2,"sheet":null,"visibility":null,"actors":true},"wandering":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[{"name":"An encounter","on":"success","faces":null,"share":null,"to":null,"tone":"bad"},{"name":"Nothing","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Wandering monsters","score":1,"sheet":null,"visibility":"gm","actors":false},"other":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":true,"aid":true,"opposed":false,"name":"A chance","score":null,"sheet":null,"visibility":null,"actors":true}}}');
INSERT INTO "rulebooks" VALUES('71f9810d72734e39','{"name":"percentile","title":"Percentile saves","summary":"Not OSE: d% under an attribute times 2.5, 2 or 1, or under a skill, which earns a tick.","abilities":[],"bonus_steps":[-20,-10,-5,0,5,10,20],"cost_presets":[],"checks":null,"saves":null,"percentile":{"dice":"1d100","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"difficulties":{"easy":"2.5","standard":"2","difficult":"1"},"default_difficulty":null},"rolls":{"other":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"A chance","score":null,"sheet":null,"visibility":null,"actors":true}}}');
CREATE TABLE seals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            seal TEXT NOT NULL UNIQUE,
            browser INTEGER NOT NULL,
            world TEXT NOT NULL,
            since INTEGER,
            proven INTEGER NOT NULL DEFAULT 0,
            borrowing INTEGER NOT NULL DEFAULT 0,
            rulebook TEXT,
            migrated INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "seals" VALUES(1,'CWJm2E2MmbgxyukV',1,'keep',0,1,0,NULL,0);
INSERT INTO "seals" VALUES(2,'yTNXBOK2ujoaLUsB',2,'keep~2',5,0,0,'ose-house',0);
INSERT INTO "seals" VALUES(3,'LK0CW49vbkDH8PgD',3,'roofs',6,0,0,NULL,0);
INSERT INTO "seals" VALUES(4,'m9l_Fjtiulox8mIv',5,'roofs',7,0,1,'percentile',0);
CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT, copy_of TEXT) WITHOUT ROWID;
INSERT INTO "worlds" VALUES('keep','ose-house',NULL);
INSERT INTO "worlds" VALUES('keep~2','ose-house','keep');
INSERT INTO "worlds" VALUES('roofs','percentile',NULL);
CREATE INDEX calls_by_time ON calls (world, opened);
CREATE INDEX calls_unposted ON calls (world) WHERE posted < revision;
CREATE INDEX calls_on_desk ON calls (world, desk_until) WHERE desk_until IS NOT NULL;
CREATE INDEX rows_waiting ON rows (world, actor) WHERE waiting;
CREATE INDEX seals_by_world ON seals (world);
CREATE TRIGGER keep_what_is_lent BEFORE UPDATE OF body ON calls BEGIN
            INSERT OR IGNORE INTO lent SELECT id, old.seq, old.created, old.body FROM seals
            WHERE world = old.world AND borrowing AND since >= old.seq;
        END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seals',4);
INSERT INTO "sqlite_sequence" VALUES('browsers',5);
COMMIT;
PRAGMA application_id = 1383033964;
PRAGMA user_version = 2;
