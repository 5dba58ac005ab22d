PRAGMA application_id = 1383033964;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "browsers" VALUES(1,X'C7CC81DB393DEEE49245EDF80690280FC3C58116F84BE220B97CFA1EB919FA5A','keep','http://localhost:39595','',1.79870382578814792633e+09,0);
INSERT INTO "browsers" VALUES(2,X'80B7A181631DF3FD1EE8F65C9BD64D1B29BCF57550EA0CFD39937611B02FF7A0','roofs','http://localhost:35277','',1.79870383009214687347e+09,0);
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
        );
INSERT INTO "calls" VALUES(1,'SPgGUH9FvzjI5Z8p','keep',1.7987038277943751812e+09,9e999,3,3,1,'{"id":"SPgGUH9FvzjI5Z8p","opened":1798703827.7943752,"touched":1798703828.1019523,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"con","title":"","test":{"kind":"check","score":14,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"outcome":{"die":19,"target":14,"margin":-5,"success":false,"marginal":false,"natural":false,"base":14,"modifiers":[],"aid":[],"kind":"check"},"odds":0.7,"log":[{"at":1798703827.7943752,"user":"player1","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null},{"at":1798703828.018047,"user":"player1","deed":"asked","result":null,"cost":{"text":"I owe the ferryman","damage":null},"text":"","number":null,"actor":null},{"at":1798703828.1019523,"user":"gm","deed":"ruled","result":"success_at_cost","cost":{"text":"I owe the ferryman","damage":null},"text":"","number":null,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[{"sides":20,"faces":[19]}],"log":[]}');
INSERT INTO "calls" VALUES(2,'R5eb4SuzuedtWzvd','keep',1.79870382820585227013e+09,NULL,2,2,1,'{"id":"R5eb4SuzuedtWzvd","opened":1798703828.2058523,"touched":1798703828.2876494,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"Dragon breath","rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"breath","title":"","test":{"kind":"save","category":"breath","traits":[],"saves":{"death":10,"wands":11,"paralysis":12,"breath":13,"chaos-magic":14},"class":"fighter","level":4,"scores":{"str":12,"int":9,"wis":10,"dex":13,"con":14,"cha":11},"sheet_bonus":0,"modifiers":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":1,"target":13,"margin":-12,"success":false,"marginal":false,"natural":false,"base":13,"modifiers":[{"label":"Charisma","bonus":0}],"aid":[],"kind":"save","category":"breath","reason":"named","trait":null},"odds":0.4,"log":[{"at":1798703828.2058523,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null},{"at":1798703828.2876494,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":10,"actor":null}]},{"actor":{"uuid":"Actor.ogre","name":"Ogre","player_owned":false},"label":"breath","title":"","test":{"kind":"save","category":"breath","traits":[],"saves":{"death":10,"wands":11,"paralysis":12,"breath":13,"chaos-magic":14},"class":null,"level":null,"scores":{},"sheet_bonus":0,"modifiers":[]},"hidden":true,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":20,"target":13,"margin":7,"success":true,"marginal":false,"natural":false,"base":13,"modifiers":[],"aid":[],"kind":"save","category":"breath","reason":"named","trait":null},"odds":0.4,"log":[{"at":1798703828.2058523,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null},{"at":1798703828.2876494,"user":"gm","deed":"applied","result":null,"cost":null,"text":"","number":5,"actor":null}]}],"opposed":false,"decision":null,"damage":{"formula":"10","on_success":"half"},"damage_total":10,"throws":[{"sides":20,"faces":[1]},{"sides":20,"faces":[20]}],"log":[]}');
INSERT INTO "calls" VALUES(3,'gD3LX4f3ZN8S8bLZ','keep',1.79870382842843294144e+09,1.79879022850065565109e+09,2,2,1,'{"id":"gD3LX4f3ZN8S8bLZ","opened":1798703828.428433,"touched":1798703828.5006557,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"label":"dex","title":"","test":{"kind":"check","score":16,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":17,"target":16,"margin":-1,"success":false,"marginal":true,"natural":false,"base":16,"modifiers":[],"aid":[],"kind":"check"},"odds":0.8,"log":[{"at":1798703828.428433,"user":"player2","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null},{"at":1798703828.5006557,"user":"gm","deed":"offered","result":null,"cost":{"text":"It makes noise","damage":null},"text":"","number":null,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[{"sides":20,"faces":[17]}],"log":[]}');
INSERT INTO "calls" VALUES(4,'zlbGdv9mwlaFLqNI','keep',1.79870382854055762291e+09,1.79879022854055762291e+09,1,1,1,'{"id":"zlbGdv9mwlaFLqNI","opened":1798703828.5405576,"touched":1798703828.5405576,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"The runes","rows":[{"actor":{"uuid":"Actor.brand","name":"Brand","player_owned":true},"label":"int","title":"","test":{"kind":"check","score":9,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"outcome":null,"odds":null,"log":[]},{"actor":{"uuid":"Actor.wren","name":"Wren","player_owned":true},"label":"int","title":"","test":{"kind":"check","score":17,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"outcome":null,"odds":null,"log":[]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[],"log":[]}');
INSERT INTO "calls" VALUES(5,'9X9qLfuwO6sdHoWg','keep',1.79870382868172502518e+09,1.79879022890581274033e+09,3,3,1,'{"id":"9X9qLfuwO6sdHoWg","opened":1798703828.681725,"touched":1798703828.9058127,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.osric","name":"Osric","player_owned":true},"label":"str","title":"","test":{"kind":"check","score":13,"modifiers":[],"aid":[{"label":"Dunna: the other end","bonus":2,"score":15,"if_failed":0}]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[{"key":0,"kind":"plan","text":"A bench as a ram","bonus":0,"helper":null,"score":null}],"eager":true,"outcome":null,"odds":null,"log":[{"at":1798703828.681725,"user":"player1","deed":"proposed","result":null,"cost":null,"text":"A bench as a ram","number":null,"actor":null},{"at":1798703828.8299613,"user":"player2","deed":"proposed","result":null,"cost":null,"text":"Dunna: the other end","number":null,"actor":"Actor.dunna"},{"at":1798703828.9058127,"user":"gm","deed":"priced","result":null,"cost":null,"text":"Dunna: the other end","number":2,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[],"log":[]}');
INSERT INTO "calls" VALUES(6,'SYbmvyIx2lbHlOCd','keep',1.7987038289553964138e+09,1.7987902289553964138e+09,1,1,1,'{"id":"SYbmvyIx2lbHlOCd","opened":1798703828.9553964,"touched":1798703828.9553964,"rulebook":"ose-house","digest":"c479b8679df34663","visibility":"blind","note":"The wand","rows":[{"actor":{"uuid":"Actor.mage","name":"Mage","player_owned":false},"label":"wands","title":"","test":{"kind":"save","category":"wands","traits":[],"saves":{"death":13,"wands":14,"paralysis":13,"breath":16,"chaos-magic":15},"class":null,"level":null,"scores":{},"sheet_bonus":0,"modifiers":[]},"hidden":true,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":3,"target":14,"margin":-11,"success":false,"marginal":false,"natural":false,"base":14,"modifiers":[],"aid":[],"kind":"save","category":"wands","reason":"named","trait":null},"odds":0.35,"log":[{"at":1798703828.9553964,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]},{"actor":{"uuid":"Actor.mira","name":"Mira","player_owned":true},"label":"wands","title":"","test":{"kind":"save","category":"wands","traits":[],"saves":{"death":13,"wands":14,"paralysis":13,"breath":16,"chaos-magic":15},"class":"thief","level":3,"scores":{"str":11,"int":13,"wis":9,"dex":16,"con":10,"cha":16},"sheet_bonus":0,"modifiers":[]},"hidden":false,"remembered":null,"instead":null,"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":true,"outcome":{"die":4,"target":12,"margin":-8,"success":false,"marginal":false,"natural":false,"base":14,"modifiers":[{"label":"Charisma","bonus":2}],"aid":[],"kind":"save","category":"wands","reason":"named","trait":null},"odds":0.45,"log":[{"at":1798703828.9553964,"user":"gm","deed":"rolled","result":null,"cost":null,"text":"","number":null,"actor":null}]}],"opposed":false,"decision":null,"damage":null,"damage_total":null,"throws":[{"sides":20,"faces":[3]},{"sides":20,"faces":[4]}],"log":[]}');
INSERT INTO "calls" VALUES(7,'qQpyNoVmh2Vk3L8E','roofs',1.79870383155021858215e+09,1.79879023155021858215e+09,1,1,1,'{"id":"qQpyNoVmh2Vk3L8E","opened":1798703831.5502186,"touched":1798703831.5502186,"rulebook":"percentile","digest":"33f0553efd7f62c6","visibility":"public","note":"","rows":[{"actor":{"uuid":"Actor.ines","name":"Ines","player_owned":true},"label":"agility","title":"Agility","test":{"kind":"percentile","attribute":30,"difficulty":"standard","skill":null,"modifiers":[],"aid":[]},"hidden":false,"remembered":null,"instead":{"label":"acrobatics","title":"Acrobatics","skill":55,"modifiers":[]},"suggested_difficulty":null,"ask_traits":false,"proposals":[],"eager":false,"outcome":null,"odds":null,"log":[]}],"opposed":false,"decision":null,"damage":{"formula":"3","on_success":"half"},"damage_total":null,"throws":[],"log":[]}');
CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID;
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
            message TEXT,
            PRIMARY KEY (world, user, id)
        ) WITHOUT ROWID;
INSERT INTO "replies" VALUES('keep','gm','0DvorVslNvYlAXID','R5eb4SuzuedtWzvd',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','0aJSsya9DvCsHQBr','SPgGUH9FvzjI5Z8p',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','7260rScPLAwBkgG2','zlbGdv9mwlaFLqNI',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','DkNiv1yGQGy5MV0n','R5eb4SuzuedtWzvd',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','MXbnsPV0A0kNMNFp','gD3LX4f3ZN8S8bLZ',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','ntmT3FKvcLihXsiA','SYbmvyIx2lbHlOCd',NULL,NULL);
INSERT INTO "replies" VALUES('keep','gm','oMuf70RDm6SL5eVo','9X9qLfuwO6sdHoWg',NULL,NULL);
INSERT INTO "replies" VALUES('keep','player1','VCqbKSROeLDf6fFh','SPgGUH9FvzjI5Z8p',NULL,NULL);
INSERT INTO "replies" VALUES('keep','player1','rT2fazFWA0vAQ1nE','SPgGUH9FvzjI5Z8p',NULL,NULL);
INSERT INTO "replies" VALUES('keep','player1','xmRJa9THX1IvQ065','9X9qLfuwO6sdHoWg',NULL,NULL);
INSERT INTO "replies" VALUES('keep','player2','aUYdrSkbUHCXqffA','9X9qLfuwO6sdHoWg',NULL,NULL);
INSERT INTO "replies" VALUES('keep','player2','ud9bKplGbD1QjUIk','gD3LX4f3ZN8S8bLZ',NULL,NULL);
INSERT INTO "replies" VALUES('roofs','gm','uH2UKOW6L6dUyXwq','qQpyNoVmh2Vk3L8E',NULL,NULL);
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
            odds REAL,
            PRIMARY KEY (world, actor, opened, seq, position)
        ) WITHOUT ROWID;
INSERT INTO "rows" VALUES('keep','Actor.brand',1.7987038277943751812e+09,1,0,'Brand',1,0,1,20,19,0,0.7);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79870382820585227013e+09,2,0,'Brand',1,0,1,20,1,0,0.4);
INSERT INTO "rows" VALUES('keep','Actor.brand',1.79870382854055762291e+09,4,0,'Brand',1,1,1,20,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.mage',1.7987038289553964138e+09,6,0,'Mage',0,0,0,20,3,0,0.35);
INSERT INTO "rows" VALUES('keep','Actor.mira',1.79870382842843294144e+09,3,0,'Mira',1,0,1,20,17,0,0.8);
INSERT INTO "rows" VALUES('keep','Actor.mira',1.7987038289553964138e+09,6,1,'Mira',1,0,0,20,4,0,0.45);
INSERT INTO "rows" VALUES('keep','Actor.ogre',1.79870382820585227013e+09,2,1,'Ogre',0,0,0,20,20,1,0.4);
INSERT INTO "rows" VALUES('keep','Actor.osric',1.79870382868172502518e+09,5,0,'Osric',1,1,0,20,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('keep','Actor.wren',1.79870382854055762291e+09,4,1,'Wren',1,1,1,20,NULL,NULL,NULL);
INSERT INTO "rows" VALUES('roofs','Actor.ines',1.79870383155021858215e+09,7,0,'Ines',1,1,1,100,NULL,NULL,NULL);
CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "rulebooks" VALUES('c479b8679df34663','{"name":"ose-house","title":"OSE, house rules","summary":"Unlike stock OSE: natural 1 and 20 mean nothing, Charisma adds to every save, and the last save is Chaos Magic.","abilities":[{"key":"str","name":"Strength","sheet":null},{"key":"int","name":"Intelligence","sheet":null},{"key":"wis","name":"Wisdom","sheet":null},{"key":"dex","name":"Dexterity","sheet":null},{"key":"con","name":"Constitution","sheet":null},{"key":"cha","name":"Charisma","sheet":null}],"bonus_steps":[-4,-2,-1,0,1,2,4],"cost_presets":[{"text":"It takes a turn","damage":null},{"text":"It makes noise","damage":null},{"text":"Gear is lost or broken","damage":null},{"text":"","damage":"1d4"}],"checks":{"natural_success":[],"natural_failure":[],"marginal":[-2,0],"costs":true,"aid":true,"opposed":true},"saves":{"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"order":["death","wands","paralysis","breath","chaos-magic"],"categories":{"death":{"name":"Death","traits":["death","poison"],"sheet":null,"column":null},"wands":{"name":"Wands","traits":["wand"],"sheet":"wand","column":null},"paralysis":{"name":"Paralysis","traits":["paralysis","petrification"],"sheet":null,"column":null},"breath":{"name":"Breath","traits":["breath"],"sheet":null,"column":null},"chaos-magic":{"name":"Chaos Magic","traits":["spell","rod","staff","magic"],"sheet":"spell","column":"spells"}},"classes":{"cleric":[{"from":1,"to":4,"death":11,"wands":12,"paralysis":14,"breath":16,"spells":15},{"from":5,"to":8,"death":9,"wands":10,"paralysis":12,"breath":14,"spells":12},{"from":9,"to":12,"death":6,"wands":7,"paralysis":9,"breath":11,"spells":9},{"from":13,"to":14,"death":3,"wands":5,"paralysis":7,"breath":8,"spells":7}],"dwarf":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":9,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8},{"from":10,"to":12,"death":2,"wands":3,"paralysis":4,"breath":4,"spells":6}],"elf":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":13,"breath":15,"spells":15},{"from":4,"to":6,"death":10,"wands":11,"paralysis":11,"breath":13,"spells":12},{"from":7,"to":9,"death":8,"wands":9,"paralysis":9,"breath":10,"spells":10},{"from":10,"to":10,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":8}],"fighter":[{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":14,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8}],"halfling":[{"from":1,"to":3,"death":8,"wands":9,"paralysis":10,"breath":13,"spells":12},{"from":4,"to":6,"death":6,"wands":7,"paralysis":8,"breath":10,"spells":10},{"from":7,"to":8,"death":4,"wands":5,"paralysis":6,"breath":7,"spells":8}],"magic-user":[{"from":1,"to":5,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":6,"to":10,"death":11,"wands":12,"paralysis":11,"breath":14,"spells":12},{"from":11,"to":14,"death":8,"wands":9,"paralysis":8,"breath":11,"spells":8}],"thief":[{"from":1,"to":4,"death":13,"wands":14,"paralysis":13,"breath":16,"spells":15},{"from":5,"to":8,"death":12,"wands":13,"paralysis":11,"breath":14,"spells":13},{"from":9,"to":12,"death":10,"wands":11,"paralysis":9,"breath":12,"spells":10},{"from":13,"to":14,"death":8,"wands":9,"paralysis":7,"breath":10,"spells":8}],"normal-human":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18}],"monster":[{"from":0,"to":0,"death":14,"wands":15,"paralysis":16,"breath":17,"spells":18},{"from":1,"to":3,"death":12,"wands":13,"paralysis":14,"breath":15,"spells":16},{"from":4,"to":6,"death":10,"wands":11,"paralysis":12,"breath":13,"spells":14},{"from":7,"to":9,"death":8,"wands":9,"paralysis":10,"breath":10,"spells":12},{"from":10,"to":12,"death":6,"wands":7,"paralysis":8,"breath":8,"spells":10},{"from":13,"to":15,"death":4,"wands":5,"paralysis":6,"breath":5,"spells":8},{"from":16,"to":18,"death":2,"wands":3,"paralysis":4,"breath":3,"spells":6},{"from":19,"to":21,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":4},{"from":22,"to":null,"death":2,"wands":2,"paralysis":2,"breath":2,"spells":2}]},"aliases":{"warpriest":"cleric","wizard":"magic-user","heflin":"halfling","magic user":"magic-user","normal human":"normal-human"},"ability":{"categories":[],"traits":[],"never":[],"key":"cha","bands":[{"from":1,"bonus":-3},{"from":4,"bonus":-2},{"from":6,"bonus":-1},{"from":9,"bonus":0},{"from":13,"bonus":1},{"from":16,"bonus":2},{"from":18,"bonus":3}]},"sheet_bonus":{"categories":["wands","chaos-magic"],"traits":["wand","spell","rod","staff","magic","poison"],"never":[],"name":"Against magic and poison"},"questions":{"plain":[],"magic":["magic"],"poison":["poison"]}},"percentile":null}');
INSERT INTO "rulebooks" VALUES('33f0553efd7f62c6','{"name":"percentile","title":"Percentile saves","summary":"Not OSE: d% under an attribute times 2.5, 2 or 1, or under a skill, which earns a tick.","abilities":[],"bonus_steps":[-20,-10,-5,0,5,10,20],"cost_presets":[],"checks":null,"saves":null,"percentile":{"natural_success":[],"natural_failure":[],"marginal":null,"costs":false,"aid":false,"opposed":false,"difficulties":{"easy":"2.5","standard":"2","difficult":"1"}}}');
CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT) WITHOUT ROWID;
INSERT INTO "worlds" VALUES('keep','ose-house');
INSERT INTO "worlds" VALUES('roofs','percentile');
CREATE INDEX calls_by_time ON calls (world, opened);
CREATE INDEX calls_unposted ON calls (world) WHERE posted < revision;
CREATE INDEX calls_on_desk ON calls (world, desk_until) WHERE desk_until IS NOT NULL;
CREATE INDEX rows_waiting ON rows (world, actor) WHERE waiting;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('browsers',2);
COMMIT;
