PRAGMA application_id = 1383033964;
PRAGMA user_version = 2;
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
INSERT INTO "bonuses" VALUES('keep','Actor.brand','Brand',1,'Ring',1,'save');
CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "browsers" VALUES(1,X'149682DA1CC56411019C8630AB373756D5C0AC5DD6948D174B543F63CD813A63','keep','http://localhost:30000','Gamemaster',1800000000.0,0);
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
INSERT INTO "calls" VALUES(1,'Y5NPhc3DQJhepQ9x','keep',1800000000.0,NULL,2,0,0,'{"id":"Y5NPhc3DQJhepQ9x","opened":1800000000.0,"touched":1800000000.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":false,"routine":false,"note":"","item":{"uuid":"Actor.mage.Item.hold","name":"Hold Person","damage":null},"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.brand","hidden":false},"label":"paralysis","title":"Paralysis","test":{"modifiers":[{"label":"Ring","bonus":1}],"advantage":0,"kind":"save","category":"paralysis","traits":["spell"],"saves":{"paralysis":12},"class":"fighter","level":4,"scores":{"str":12,"int":9,"wis":10,"dex":13,"con":14,"cha":11},"sheet_bonus":0},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":"p1","outcome":{"die":11,"faces":[11],"degree":null,"marginal":false,"natural":false,"modifiers":[{"label":"Charisma","bonus":0},{"label":"Ring","bonus":1}],"aid":[],"base":12,"target":11,"margin":0,"success":true,"kind":"save","category":"paralysis","reason":"named","trait":null},"odds":0.5,"earlier":[],"damage_total":null,"log":[{"at":1800000000.0,"user":"p1","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000000.0,"user":"gm","deed":"amended","result":null,"cost":null,"text":"Ring","number":1,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000000.0,"user":"gm","deed":"remembered","result":null,"cost":null,"text":"Ring","number":1,"actor":null,"key":"save","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000000.0,"user":"gm","deed":"overturned","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":20,"faces":[11],"row":0,"user":"p1"}],"log":[]}',X'55D8322C500EE846',2,'hold person
the cave
brand
paralysis
paralysis
ring');
INSERT INTO "calls" VALUES(2,'hzY1IlGHZFxKPSWC','keep',1800000060.0,9e999,2,0,0,'{"id":"hzY1IlGHZFxKPSWC","opened":1800000060.0,"touched":1800000060.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":false,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.mira","hidden":false},"label":"open locks","title":"Open locks","test":{"modifiers":[],"advantage":0,"kind":"roll","key":"other","score":25,"dice":"1d100","passes":"<=","aid":[]},"from_sheet":true,"fixed":false,"is_skill":true,"item":"Actor.mira.Item.openlocks","helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":"p2","outcome":{"die":20,"faces":[20],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"kind":"roll","key":"other","base":25,"target":25,"margin":5,"success":true},"odds":0.25,"earlier":[{"outcome":{"die":80,"faces":[80],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"kind":"roll","key":"other","base":25,"target":25,"margin":-55,"success":false},"odds":0.25}],"damage_total":null,"log":[{"at":1800000060.0,"user":"p2","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000060.0,"user":"gm","deed":"rerolled","result":null,"cost":{"text":"A pick snaps","damage":null},"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000060.0,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":100,"faces":[80],"row":0,"user":"p2"},{"sides":100,"faces":[20],"row":0,"user":"gm"}],"log":[]}',X'12FC15B423C3F7AC',2,'the cave
mira
open locks
open locks
a pick snaps');
INSERT INTO "calls" VALUES(3,'uduh6KIEQYbr5ce1','keep',1800000120.0,NULL,1,0,0,'{"id":"uduh6KIEQYbr5ce1","opened":1800000120.0,"touched":1800000120.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"gm","called":true,"routine":true,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Scene.cave.Token.goblin1.Actor.goblin","name":"Goblin","player_owned":false},"look":{"real_name":"Goblin","img":"","token":"Scene.cave.Token.goblin1","hidden":false},"label":"morale","title":"Morale","test":{"modifiers":[],"advantage":0,"kind":"roll","key":"morale","score":8,"dice":null,"passes":null,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":true,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":11,"faces":[6,5],"degree":"Breaks","marginal":false,"natural":false,"modifiers":[],"aid":[],"kind":"roll","key":"morale","base":8,"target":8,"margin":-3,"success":false},"odds":0.7222222222222222,"earlier":[],"damage_total":null,"log":[{"at":1800000120.0,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]},{"actor":{"uuid":"Scene.cave.Token.goblin2.Actor.goblin","name":"Goblin","player_owned":false},"look":{"real_name":"Goblin","img":"","token":"Scene.cave.Token.goblin2","hidden":false},"label":"morale","title":"Morale","test":{"modifiers":[],"advantage":0,"kind":"roll","key":"morale","score":8,"dice":null,"passes":null,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":true,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":null,"outcome":{"die":3,"faces":[1,2],"degree":"Holds","marginal":false,"natural":false,"modifiers":[],"aid":[],"kind":"roll","key":"morale","base":8,"target":8,"margin":5,"success":true},"odds":0.7222222222222222,"earlier":[],"damage_total":null,"log":[{"at":1800000120.0,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[{"sides":6,"faces":[6,5],"row":0,"user":"gm"},{"sides":6,"faces":[1,2],"row":1,"user":"gm"}],"log":[]}',X'33B31CC076DCF68B',1,'the cave
goblin
morale
morale');
INSERT INTO "calls" VALUES(4,'WzV4wl6uI0w4TB3U','keep',1800000180.0,1800086580.0,3,0,0,'{"id":"WzV4wl6uI0w4TB3U","opened":1800000180.0,"touched":1800000180.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"The ledge","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.brand","hidden":false},"label":"dex","title":"Dexterity","test":{"modifiers":[],"advantage":0,"kind":"check","score":13,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"roller":"gm","outcome":{"die":20,"faces":[20],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":13,"target":13,"margin":-7,"success":false,"kind":"check"},"odds":0.65,"earlier":[],"damage_total":4,"log":[{"at":1800000180.0,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000180.0,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":4,"actor":null,"key":"","conditions":["prone"],"sequence":null,"private":false,"settled":false}]},{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.mira","hidden":false},"label":"dex","title":"Dexterity","test":{"modifiers":[],"advantage":0,"kind":"check","score":16,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"outcome":null,"odds":null,"earlier":[],"damage_total":null,"log":[]}],"opposed":false,"decision":null,"damage":{"formula":"1d6","on_success":"half","each":true},"damage_total":null,"condition":"prone","throws":[{"sides":20,"faces":[20],"row":0,"user":"gm"},{"sides":6,"faces":[4],"row":0,"user":null}],"log":[]}',X'57DFAF3B22A02124',2,'the ledge
the cave
brand
dex
dexterity
mira');
INSERT INTO "calls" VALUES(5,'ydxxPeMDrCKRHSFY','keep',1800000240.0,9e999,1,0,0,'{"id":"ydxxPeMDrCKRHSFY","opened":1800000240.0,"touched":1800000240.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":false,"routine":false,"note":"The ferry","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.wren","name":"Wren","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.wren","hidden":false},"label":"debt","title":"","test":{"kind":"debt"},"from_sheet":false,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"outcome":null,"odds":null,"earlier":[],"damage_total":null,"log":[{"at":1800000240.0,"user":"gm","deed":"owed","result":null,"cost":{"text":"Ten crowns","damage":null,"debt":true},"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[],"log":[]}',X'5B8F0003A541F4D3',2,'the ferry
the cave
wren
debt
ten crowns');
INSERT INTO "calls" VALUES(6,'d9pcQYltLIUgIpxi','keep',1800000300.0,NULL,3,0,0,'{"id":"d9pcQYltLIUgIpxi","opened":1800000300.0,"touched":1800000300.0,"rulebook":"ose-house","digest":"3fa1b193df47449f","visibility":"public","called":true,"routine":false,"note":"","item":null,"scene":{"name":"The cave","known_as":"The cave"},"rows":[{"actor":{"uuid":"Actor.osric","name":"Osric","player_owned":true},"look":{"real_name":"","img":"","token":"Scene.cave.Token.osric","hidden":false},"label":"wis","title":"Wisdom","test":{"modifiers":[],"advantage":0,"kind":"check","score":16,"aid":[]},"from_sheet":true,"fixed":false,"is_skill":false,"item":null,"helpers":[],"standing":[],"switched":[],"hidden":false,"remembered":null,"instead":[],"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"roller":null,"outcome":{"die":7,"faces":[7],"degree":null,"marginal":false,"natural":false,"modifiers":[],"aid":[],"base":16,"target":16,"margin":9,"success":true,"kind":"check"},"odds":0.8,"earlier":[],"damage_total":null,"log":[{"at":1800000300.0,"user":"gm","deed":"entered","result":null,"cost":null,"text":"7","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false},{"at":1800000300.0,"user":"gm","deed":"voided","result":null,"cost":null,"text":"","number":null,"actor":null,"key":"","conditions":[],"sequence":null,"private":false,"settled":false}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"condition":null,"throws":[],"log":[]}',X'759431EB2CACED27',0,'the cave
osric
wis
wisdom
7');
CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE lent (seal INTEGER, seq INTEGER, created INTEGER, body TEXT, PRIMARY KEY (seal, seq));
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
INSERT INTO "replies" VALUES('keep','gm','click1','Y5NPhc3DQJhepQ9x',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click10','d9pcQYltLIUgIpxi',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click11','d9pcQYltLIUgIpxi',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click3','hzY1IlGHZFxKPSWC',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click4','uduh6KIEQYbr5ce1',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click5','WzV4wl6uI0w4TB3U',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click6','WzV4wl6uI0w4TB3U',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click7','WzV4wl6uI0w4TB3U',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click8','ydxxPeMDrCKRHSFY',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','click9','d9pcQYltLIUgIpxi',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','p1','click0','Y5NPhc3DQJhepQ9x',NULL,NULL,NULL);
INSERT INTO "replies" VALUES('keep','p2','click2','hzY1IlGHZFxKPSWC',NULL,NULL,NULL);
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
INSERT INTO "rows" VALUES('keep','Actor.brand',1800000000.0,1,0,'Brand',1,0,1,20,11,1,0.5,NULL);
INSERT INTO "rows" VALUES('keep','Actor.brand',1800000180.0,4,0,'Brand',1,0,1,20,20,0,0.65,NULL);
INSERT INTO "rows" VALUES('keep','Actor.mira',1800000060.0,2,0,'Mira',1,0,1,100,20,1,0.25,NULL);
INSERT INTO "rows" VALUES('keep','Actor.mira',1800000060.0,2,200,'Mira',1,0,1,100,80,0,0.25,NULL);
INSERT INTO "rows" VALUES('keep','Actor.mira',1800000180.0,4,1,'Mira',1,1,1,20,NULL,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.osric',1800000300.0,6,0,'Osric',1,0,1,20,NULL,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.wren',1800000240.0,5,0,'Wren',1,0,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Scene.cave.Token.goblin1.Actor.goblin',1800000120.0,3,0,'Goblin',0,0,0,6,11,0,7.22222222222222209886e-01,'6 5');
INSERT INTO "rows" VALUES('keep','Scene.cave.Token.goblin2.Actor.goblin',1800000120.0,3,1,'Goblin',0,0,0,6,3,1,7.22222222222222209886e-01,'1 2');
CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "rulebooks" VALUES('3fa1b193df47449f','{"name":"ose-house","title":"OSE, house rules","summary":"Unlike stock OSE: natural 1 and 20 mean nothing, Charisma adds to every save, and the last save is Chaos Magic.","abilities":[{"key":"str","name":"Strength","sheet":null},{"key":"int","name":"Intelligence","sheet":null},{"key":"wis","name":"Wisdom","sheet":null},{"key":"dex","name":"Dexterity","sheet":null},{"key":"con","name":"Constitution","sheet":null},{"key":"cha","name":"Charisma","sheet":null}],"bonus_steps":[-4,-2,-1,0,1,2,4],"cost_presets":[{"text":"It takes a turn","damage":null},{"text":"It makes noise","damage":null},{"text":"Gear is lost or broken","damage":null},{"text":"","damage":"1d4"}],"checks":{"dice":"1d20","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":[-2,0],"costs":true,"aid":true,"opposed":true},"saves":{"dice":"1d20","passes":">=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"order":["death","wands","paralysis","breath","chaos-magic"],"categories":{"death":{"name":"Death","traits":["death","poison"],"sheet":null,"column":null,"condition":null},"wands":{"name":"Wands","traits":["wand"],"sheet":"wand","column":null,"condition":null},"paralysis":{"name":"Paralysis","traits":["paralysis","petrification"],"sheet":null,"column":null,"condition":"paralysis"},"breath":{"name":"Breath","traits":["breath"],"sheet":null,"column":null,"condition":null},"chaos-magic":{"name":"Chaos Magic","traits":["spell","rod","staff","magic"],"sheet":"spell","column":"spells","condition":null}},"classes":{"cleric":[{"from":1,"to":4,"death":11,"wands":12,"paralysis":14,"breath":16,"spells":15},{"from":5,"to":8,"death":9,"wands":10,"paralysis":12,"breath":14,"spells":12},{"from":9,"to":12,"death":6,"wands":7,"paralysis":9,"breath":11,"spells":9},{"from":13,"to":14,"death":3,"wands":5,"paralysis":7,"breath":8,"spells":7}],"dwarf":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":9,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8},{"from":10,"to":12,"death":2,"wands":3,"paralysis":4,"breath":4,"spells":6}],"elf":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":13,"breath":15,"spells":15},{"from":4,"to":6,"death":10,"wands":11,"paralysis":11,"breath":13,"spells":12},{"from":7,"to":9,"death":8,"wands":9,"paralysis":9,"breath":10,"spells":10},{"from":10,"to":10,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":8}],"fighter":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":14,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8}],"halfling":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":8,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8}],"magic-user":[{"from":1,"to":5,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":6,"to":10,"death":11,"wands":12,"paralysis":11,"breath":14,"spells":12},{"from":11,"to":14,"death":8,"wands":9,"paralysis":8,"breath":11,"spells":8}],"thief":[{"from":1,"to":4,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":5,"to":8,"death":12,"wands":13,"paralysis":11,"breath":14,"spells":13},{"from":9,"to":12,"death":10,"wands":11,"paralysis":9,"breath":12,"spells":10},{"from":13,"to":14,"death":8,"wands":9,"paralysis":7,"breath":10,"spells":8}],"normal-human":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18}],"monster":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18},{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":15,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8},{"from":16,"to":18,"death":2,"wands":3,"paralysis":4,"breath":3,"spells":6},{"from":19,"to":21,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":4},{"from":22,"to":null,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":2}]},"aliases":{"warpriest":"cleric","wizard":"magic-user","heflin":"halfling","magic user":"magic-user","normal human":"normal-human"},"ability":{"categories":[],"traits":[],"never":[],"key":"cha","bands":[{"from":1,"bonus":-3},{"from":4,"bonus":-2},{"from":6,"bonus":-1},{"from":9,"bonus":0},{"from":13,"bonus":1},{"from":16,"bonus":2},{"from":18,"bonus":3}]},"sheet_bonus":{"categories":["wands","chaos-magic"],"traits":["wand","spell","rod","staff","magic","poison"],"never":[],"name":"Against magic and poison"},"questions":{"plain":[],"magic":["magic"],"poison":["poison"]}},"percentile":null,"rolls":{"listen":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Listen","score":null,"sheet":"ld","visibility":"blind","actors":true},"secret-door":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Find a secret door","score":null,"sheet":"sd","visibility":"blind","actors":true},"room-trap":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Find a room trap","score":null,"sheet":"ft","visibility":"blind","actors":true},"open-door":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":true,"aid":true,"opposed":false,"name":"Open a door","score":null,"sheet":"od","visibility":null,"actors":true},"morale":{"dice":"2d6","passes":"<=","advantage":false,"degrees":[{"name":"Holds","on":"success","faces":null,"share":null,"to":null,"tone":null},{"name":"Breaks","on":null,"faces":null,"share":null,"to":null,"tone":null}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Morale","score":null,"sheet":"morale","visibility":"gm","actors":true},"loyalty":{"dice":"2d6","passes":"<=","advantage":false,"degrees":[{"name":"Holds","on":"success","faces":null,"share":null,"to":null,"tone":null},{"name":"Breaks","on":null,"faces":null,"share":null,"to":null,"tone":null}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Loyalty","score":null,"sheet":"loyalty","visibility":"gm","actors":true},"reaction":{"dice":"2d6","passes":null,"advantage":false,"degrees":[{"name":"Attacks","on":null,"faces":null,"share":null,"to":2,"tone":"bad"},{"name":"Hostile","on":null,"faces":null,"share":null,"to":5,"tone":"bad"},{"name":"Uncertain","on":null,"faces":null,"share":null,"to":8,"tone":null},{"name":"Indifferent","on":null,"faces":null,"share":null,"to":11,"tone":null},{"name":"Friendly","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Reaction","score":null,"sheet":null,"visibility":"gm","actors":true},"surprise":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[{"name":"Surprised","on":"success","faces":null,"share":null,"to":null,"tone":"bad"},{"name":"Ready","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Surprise","score":2,"sheet":null,"visibility":null,"actors":true},"wandering":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[{"name":"An encounter","on":"success","faces":null,"share":null,"to":null,"tone":"bad"},{"name":"Nothing","on":null,"faces":null,"share":null,"to":null,"tone":"good"}],"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"name":"Wandering monsters","score":1,"sheet":null,"visibility":"gm","actors":false},"other":{"dice":"1d6","passes":"<=","advantage":false,"degrees":[],"natural_success":[],"natural_failure":[],"marginal":null,"costs":true,"aid":true,"opposed":false,"name":"A chance","score":null,"sheet":null,"visibility":null,"actors":true}}}');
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
INSERT INTO "seals" VALUES(1,'ueoJIgQD_pVtZKQU',1,'keep',0,0,0,NULL,0);
CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT, copy_of TEXT) WITHOUT ROWID;
INSERT INTO "worlds" VALUES('keep','ose-house',NULL);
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
INSERT INTO "sqlite_sequence" VALUES('seals',1);
INSERT INTO "sqlite_sequence" VALUES('browsers',1);
COMMIT;
